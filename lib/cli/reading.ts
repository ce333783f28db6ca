/** What both programs do with `--encoding` and `--sheet`. */
import type { Scanner } from "../read/scanner.ts";
import { readSource } from "../read/source.ts";
import type { Table } from "../read/table/table.ts";
import { loaded, UsageError } from "./failure.ts";
import { wrongValue } from "./flags.ts";
import type { Call } from "./run.ts";

/** Hands the input to `text`, or a workbook's sheet to `sheet` if there is one. */
export function readCall<Result>(
  { flags, input, terminal }: Call,
  text: (scanner: Scanner) => Promise<Result>,
  sheet?: (table: Table) => Promise<Result>,
): Promise<Result> {
  return readSource(input, {
    encoding: checkedEncoding(flags.text("encoding")),
    text(scanner) {
      if (flags.has("sheet")) throw new UsageError("--sheet needs a workbook");
      return text(scanner);
    },
    workbook: sheet && (async (chunks) => {
      const { readWorkbook } = await loaded(
        import("../read/table/workbook.ts"),
      );
      const table = await readWorkbook(chunks, flags.text("sheet"));
      for (const note of table.notes ?? []) terminal.note(note);
      return await sheet(table);
    }),
  });
}

function checkedEncoding(label?: string): string | undefined {
  if (label === undefined) return;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw wrongValue("encoding", label, "a label such as gbk or windows-1252");
  }
}
