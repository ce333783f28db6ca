/** Opens a source of bytes as lines of UTF-8, however it was saved. */
import { unexpected } from "../input_error.ts";
import { option } from "../options.ts";
import { describe } from "../wording.ts";
import {
  type Chunks,
  decoderOf,
  transcode,
  unpack,
  type Unpacker,
} from "./decode.ts";
import { Scanner } from "./scanner.ts";

/** Text, a file, a response, or bytes in chunks of any size, as in `[bytes]`. */
export type ByteSource =
  | string
  | Blob
  | Response
  | AsyncIterable<Uint8Array>
  | Iterable<Uint8Array>;

/** What to do with a source once its kind is known. */
export interface Reading<Result> {
  /** For text without a BOM. The default is UTF-8. */
  readonly encoding?: string;
  /** So many lines are passed over. */
  readonly skip?: number;
  /** The result of empty input, which is else refused. */
  readonly empty?: Result;
  /** The default is the web's own, which takes only one member of gzip. */
  gunzip?(): Promise<Unpacker>;
  /** Starts on the first line that is not blank. */
  text(scanner: Scanner): Promise<Result>;
  /** Without it, a workbook is refused. */
  workbook?(chunks: Chunks): Promise<Result>;
}

/** Small enough for the scanner's window to stay in cache. */
const SLICE_BYTES = 2 ** 18;
const SOURCES =
  "a string, a Blob, a Response, or a stream or list of Uint8Array chunks";
const SIGNATURE_BYTES = 4;
const GZIP = "\x1f\x8b";
const ZIP = "PK\x03\x04";
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const UTF8_BOM = "\xef\xbb\xbf";
const UTF16_BOMS: Record<string, string> = {
  "\xff\xfe": "utf-16le",
  "\xfe\xff": "utf-16be",
};

/** Reads the source, and releases it afterwards. */
export async function readSource<Result>(
  source: ByteSource,
  reading: Reading<Result>,
): Promise<Result> {
  const named = decoderOf(
    typeof source === "string" ? undefined : reading.encoding,
  );
  const raw = slices(source);
  try {
    let [start, chunks] = await peek(raw);
    if (start.startsWith(GZIP)) {
      [start, chunks] = await peek(
        unpack(
          chunks,
          await reading.gunzip?.() ?? new DecompressionStream("gzip"),
        ),
      );
    }
    if (start === ZIP && reading.workbook) {
      return await reading.workbook(chunks);
    }
    refuseBinary(start);
    if (!named && /^(?:[^\0]\0){2}|^(?:\0[^\0]){2}/.test(start)) {
      const label = option(
        "encoding",
        start[0] === "\0" ? "utf-16be" : "utf-16",
      );
      throw unexpected(
        "what looks like UTF-16 without a BOM",
        `a BOM, or ${label}`,
      );
    }
    const decoder = start.startsWith(UTF8_BOM)
      ? undefined
      : decoderOf(UTF16_BOMS[start.slice(0, 2)]) ?? named;
    const scanner = new Scanner(decoder ? transcode(chunks, decoder) : chunks);
    if (start.startsWith(UTF8_BOM)) {
      await scanner.awaitLine();
      scanner.at += UTF8_BOM.length;
    }
    if (!await scanner.awaitLine()) {
      if (reading.empty) return reading.empty;
      throw unexpected("empty input", "data");
    }
    while (scanner.line <= (reading.skip ?? 0)) {
      scanner.endLine(scanner.lineEnd());
      if (!await scanner.awaitLine()) {
        throw unexpected(`nothing below line ${reading.skip}`, "data");
      }
    }
    return await reading.text(scanner);
  } finally {
    await raw.return(undefined);
  }
}

function refuseBinary(start: string): void {
  if (start === ZIP) {
    const found = "a workbook or a zip archive";
    throw unexpected(found, "text: save the sheet as CSV");
  }
  if (start === COMPOUND_FILE) {
    const found = "an old Excel workbook (.xls), or one with a password";
    throw unexpected(found, "the sheet saved as CSV, or as .xlsx without one");
  }
}

/** The first few bytes, a character each, and the whole stream again. */
async function peek(chunks: Chunks): Promise<[string, Chunks]> {
  const held: Uint8Array[] = [];
  let start = "";
  while (start.length < SIGNATURE_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    start += String.fromCharCode(...value.subarray(0, SIGNATURE_BYTES));
    // A source may overwrite a chunk with the next.
    held.push(value.length < SIGNATURE_BYTES ? value.slice() : value);
  }
  async function* whole(): Chunks {
    yield* held;
    yield* chunks;
  }
  return [start.slice(0, SIGNATURE_BYTES), whole()];
}

async function* slices(source: ByteSource): Chunks {
  for await (const chunk of chunksOf(source)) {
    if (!(chunk instanceof Uint8Array)) {
      throw unexpected(describe(chunk), SOURCES);
    }
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      yield chunk.subarray(at, at + SLICE_BYTES);
    }
  }
}

/** Streams go first, since the platform loads `Blob` and `Response` on first use. */
function chunksOf(
  source: ByteSource,
): AsyncIterable<unknown> | Iterable<unknown> {
  if (typeof source === "string") return [new TextEncoder().encode(source)];
  if (
    Symbol.asyncIterator in Object(source) || Symbol.iterator in Object(source)
  ) {
    return source as Iterable<unknown>;
  }
  if (source instanceof Blob) return source.stream();
  if (!(source instanceof Response)) {
    throw unexpected(describe(source), SOURCES);
  }
  if (source.ok) return source.body ?? [];
  throw unexpected(`a response with the status ${source.status}`, "a file");
}
