/**
 * Takes a file's bytes to the reader that suits them, for island and rivals alike.
 *
 * A workbook goes to the program's `table` reader. Text goes to its `text`
 * reader, which may find that it is CSV and pass it on to `table`. With
 * `--separator`, text goes straight to `table`.
 */
import { OptionError } from "../input_error.ts";
import type { Note } from "../options.ts";
import type { Unpacker } from "../read/decode.ts";
import type { Scanner } from "../read/scanner.ts";
import { type ByteSource, readSource } from "../read/source.ts";
import type { Table, TableReader } from "../read/table/table.ts";
import { loaded } from "./failure.ts";
import { wrongValue } from "./flags.ts";
import type { Call } from "./run.ts";

/** The flags that say how a file was saved. */
export const FILE_FLAGS: readonly string[] = [
  "encoding",
  "separator",
  "sheet",
  "skip",
];

/** What a program does with its input. */
export interface Readers<Result> {
  /** The kind of table to expect, which guides the guess at its separator, and how a workbook's percentages are read. */
  readonly kind: "matrix" | "gradebook";
  /** The result of empty input, which is refused if this is unset. */
  readonly empty?: Result;
  /** Reads text. It may call `asTable` to have `table` read the text instead. */
  text(scanner: Scanner, asTable: () => Promise<Result>): Promise<Result>;
  /** Reads a table. Without it, a workbook is refused. */
  readonly table?: (
    table: Table,
  ) => TableReader<Result> | Promise<TableReader<Result>>;
}

/** How a file was saved, where its content does not tell. */
interface Saving {
  readonly encoding?: string;
  readonly separator?: string;
  readonly sheet?: string;
  readonly skip?: number;
}

/** A tab, a space, or any ASCII punctuation but the quote and a number's + - and point. */
const SEPARATOR = /^[\t !#-*,/:-@[-`{-~]$/;

/** Reads the call's input, as its flags say. */
export function readCall<Result>(
  { flags, input, terminal }: Call,
  readers: Readers<Result>,
): Promise<Result> {
  const separator = checkedSeparator(flags.text("separator"));
  flags.exclude("sheet", ["separator"]);
  if (separator && !readers.table) {
    throw new OptionError("--separator is for a table");
  }
  return readSaved(input, terminal.note, readers, {
    encoding: checkedEncoding(flags.text("encoding")),
    separator,
    sheet: flags.text("sheet"),
    skip: flags.wholeNumber("skip", 0),
  });
}

/** Reads any file. Tables and workbooks load their packages only now. */
export function readSaved<Result>(
  input: ByteSource,
  note: Note,
  { kind, text, table, empty }: Readers<Result>,
  { encoding, separator, sheet, skip = 0 }: Saving = {},
): Promise<Result> {
  const read = async (rows: Table): Promise<Result> => {
    const { readTable } = await import("../read/table/table.ts");
    return await readTable(rows, await table?.(rows) as TableReader<Result>);
  };
  return readSource(input, {
    encoding,
    skip,
    empty,
    gunzip,
    text(scanner) {
      if (sheet) throw new OptionError("--sheet needs a workbook");
      const asTable = async (): Promise<Result> => {
        const { readDelimited } = await loaded(
          import("../read/csv/delimited.ts"),
        );
        return await read(await readDelimited(scanner, kind, separator));
      };
      return separator ? asTable() : text(scanner, asTable);
    },
    workbook: table && (async (chunks) => {
      const { readWorkbook } = await loaded(
        import("../read/workbook/workbook.ts"),
      );
      // A mark is what the teacher sees, but a rounded similarity moves clusters.
      const percentages = kind === "matrix" ? "exact" : "shown";
      return await read(
        await readWorkbook(chunks, sheet, skip, percentages, note),
      );
    }),
  });
}

/**
 * A stream that unpacks gzip. bgzip writes several gzip streams end to end, and
 * Node's zlib reads them all, which the web's `DecompressionStream` does not.
 */
export async function gunzip(): Promise<Unpacker> {
  const [{ Duplex }, { createGunzip }] = await Promise.all([
    import("node:stream"),
    import("node:zlib"),
  ]);
  return Duplex.toWeb(
    createGunzip({ chunkSize: 2 ** 18 }),
  ) as unknown as Unpacker;
}

function checkedSeparator(text?: string): string | undefined {
  if (text === undefined) return;
  if (/^(tab|\\t)$/i.test(text)) return "\t";
  if (/^space$/i.test(text)) return " ";
  if (SEPARATOR.test(text)) return text;
  throw wrongValue(
    "separator",
    text,
    "tab, space, or one mark that no number holds, such as ;",
  );
}

function checkedEncoding(label?: string): string | undefined {
  if (label === undefined) return;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw wrongValue("encoding", label, "a label such as gbk or windows-1252");
  }
}
