// deno-lint-ignore-file no-import-prefix -- a program run from a URL has no import map
/**
 * Reads a file or standard input, and takes it to the reader that suits it.
 *
 * A workbook goes to the program's `table` reader. Text goes to its `text`
 * reader, which may find that it is CSV and pass it on to `table`. With
 * `--separator`, text goes straight to `table`. The code for tables, workbooks and
 * gzip is loaded only for a file that needs it.
 */
import { OptionError, wrongOption } from "../input_error.ts";
import type { Note } from "../options.ts";
import { progress } from "../progress.ts";
import type { Chunks, Unpacker } from "../read/decode.ts";
import type { Scanner } from "../read/scanner.ts";
import { type ByteSource, readSource } from "../read/source.ts";
import type { Table, TableReader } from "../read/table/table.ts";
import { quote, quoteWhole } from "../wording.ts";
import { Failure, lacksPermission, loaded, reasonOf } from "./failure.ts";
import type { Call } from "./run.ts";
import { readInput, type Terminal } from "./terminal.ts";

/** The flags that say how a file was saved. */
export const FILE_FLAGS: readonly string[] = [
  "encoding",
  "separator",
  "sheet",
  "skip",
];

/** Makes the reader of a table's rows, once its first rows are known. */
export type TableReaderFor<Result> = (
  table: Table,
) => TableReader<Result> | Promise<TableReader<Result>>;

/** What a program does with its input. */
export interface Readers<Result> {
  /** This guides the guess at a separator, and the reading of a workbook's percentages. */
  readonly kind: "matrix" | "gradebook";
  /** The result of empty input, which is refused if this is unset. */
  readonly empty?: Result;
  /** Reads text. If there is a `table`, it may call `asTable` to pass the text on. */
  text(scanner: Scanner, asTable: () => Promise<Result>): Promise<Result>;
  /** Without this, a workbook is refused. */
  readonly table?: TableReaderFor<Result>;
}

/** The values of the `FILE_FLAGS`. */
interface FileOptions {
  readonly encoding?: string;
  readonly separator?: string;
  readonly sheet?: string;
  readonly skip?: number;
}

const CHUNK_BYTES = 2 ** 18;
/** A tab, a space, or any ASCII punctuation but the quote and a number's + - and point. */
const SEPARATORS = "\t !#$%&'()*,/:;<=>?@[\\]^_`{|}~";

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
    encoding: flags.text("encoding"),
    separator,
    sheet: flags.text("sheet"),
    skip: flags.wholeNumber("skip"),
  });
}

/** Reads any file, as the options say that it was saved. */
export function readSaved<Result>(
  input: ByteSource,
  note: Note,
  readers: Readers<Result>,
  { encoding, separator, sheet, skip = 0 }: FileOptions = {},
): Promise<Result> {
  async function readRows(table: Table): Promise<Result> {
    if (!readers.table) throw new Error("a table came where none was expected");
    const { readTable } = await import("../read/table/table.ts");
    return await readTable(table, await readers.table(table));
  }

  async function readCsv(scanner: Scanner): Promise<Result> {
    const { readDelimited } = await loaded(import("../read/csv/delimited.ts"));
    const table = await readDelimited(scanner, readers.kind, separator);
    return await readRows(table);
  }

  function readText(scanner: Scanner): Promise<Result> {
    if (sheet) throw new OptionError("--sheet needs a workbook");
    if (separator) return readCsv(scanner);
    return readers.text(scanner, () => readCsv(scanner));
  }

  async function readSheet(chunks: Chunks): Promise<Result> {
    const { readWorkbook } = await loaded(
      import("../read/workbook/workbook.ts"),
    );
    // A gradebook's copied cells stay as shown, and its marks come from each row's `exact`.
    const percentages = readers.kind === "matrix" ? "exact" : "shown";
    const table = await readWorkbook(chunks, sheet, skip, percentages, note);
    return await readRows(table);
  }

  return readSource(input, {
    encoding,
    skip,
    empty: readers.empty,
    gunzip,
    text: readText,
    workbook: readers.table ? readSheet : undefined,
  });
}

/**
 * A stream that unpacks gzip. bgzip writes several gzip streams end to end, and
 * Node's zlib reads them all, which the web's `DecompressionStream` does not.
 */
async function gunzip(): Promise<Unpacker> {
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
  if (text.length === 1 && SEPARATORS.includes(text)) return text;
  throw wrongOption(
    "separator",
    quote(text),
    "tab, space, or one mark that no number holds, such as ;",
  );
}

/**
 * The file at `path`, or else standard input. Nothing is opened until a chunk is
 * asked for, and each is valid only until the next. `awaited` tells someone at a
 * terminal what to type.
 */
export async function* readBytes(
  path: string | undefined,
  terminal: Terminal,
  awaited: string = "input",
): AsyncGenerator<Uint8Array> {
  const isTyped = path === undefined && Deno.stdin.isTerminal();
  if (isTyped) {
    const end = Deno.build.os === "windows" ? "Ctrl-Z, Enter" : "Ctrl-D";
    terminal.note(
      `waiting for ${awaited} on standard input; ${end} ends it (see --help)`,
    );
  }
  let size = 0;
  try {
    for await (
      const chunk of path === undefined ? stdinChunks() : fileChunks(path)
    ) {
      size += chunk.length;
      if (!isTyped) progress(`read ${Math.round(size / 1e6)} MB`);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    const source = path === undefined ? "standard input" : quoteWhole(path);
    const reason = lacksPermission(error)
      ? "no read permission; pass --allow-read to deno, or use standard input"
      : reasonOf(error);
    throw new Failure(`cannot read ${source}: ${reason}`);
  }
}

/** Needs no package. A chunk is overwritten by the next. */
function* stdinChunks(): Generator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let size; (size = readInput(buffer)) !== null;) {
    yield buffer.subarray(0, size);
  }
}

async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  const { iterateReader } = await loaded(
    import("jsr:@std/io@0.225.3/iterate-reader"),
  );
  const file = await Deno.open(path);
  // A blocking read saves a trip through the thread pool for every chunk.
  const read = (buffer: Uint8Array): Promise<number | null> =>
    Promise.resolve(file.readSync(buffer));
  try {
    for await (
      const chunk of iterateReader({ read }, { bufSize: CHUNK_BYTES })
    ) {
      yield chunk;
      // This frees the chunk at once. The garbage collector would let 25 MB pile up.
      (chunk.buffer as ArrayBuffer).transfer(0);
    }
  } finally {
    file.close();
  }
}
