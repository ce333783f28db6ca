/**
 * Opens a source of bytes as lines of UTF-8, however it was saved. Its first four
 * bytes, the signature, tell what it is. Gzip is unpacked, and then looked at
 * again. A zip archive goes to the reader of workbooks. Text is decoded by its
 * byte order mark (BOM) or, if it has none, by the encoding that the user named.
 */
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
  /** The encoding of text without a BOM. The default is UTF-8. */
  readonly encoding?: string;
  /** How many lines to pass over at the start. */
  readonly skip?: number;
  /** The result of empty input. Without this, empty input is refused. */
  readonly empty?: Result;
  /**
   * Unpacks gzip. The default, `DecompressionStream`, refuses several gzip
   * files joined into one.
   */
  gunzip?(): Promise<Unpacker>;
  /** Reads text. The scanner is on the first line that is not blank or skipped. */
  text(scanner: Scanner): Promise<Result>;
  /** Reads a workbook. Without this, a workbook is refused. */
  workbook?(chunks: Chunks): Promise<Result>;
}

/** Small enough for the scanner's window to stay in cache. */
const SLICE_BYTES = 2 ** 18;
const SOURCES =
  "a string, a Blob, a Response, or a stream or list of Uint8Array chunks";
const SIGNATURE_BYTES = 4;
const GZIP = "\x1f\x8b";
const ZIP = "PK\x03\x04";
/** Microsoft's container for old workbooks, and for new ones with a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const UTF8_BOM = "\xef\xbb\xbf";
const UTF16_BOMS: Record<string, string> = {
  "\xff\xfe": "utf-16le",
  "\xfe\xff": "utf-16be",
};
/** In UTF-16, every second byte of ASCII text is 0: "ab" is `a\0b\0` or `\0a\0b`. */
const LIKE_UTF16 = /^(?:[^\0]\0){2}|^(?:\0[^\0]){2}/;

/** Reads the source, and releases it afterwards. Refuses one that `reading` cannot take. */
export async function readSource<Result>(
  source: ByteSource,
  reading: Reading<Result>,
): Promise<Result> {
  // A string is already decoded, so no encoding applies to it.
  const namedDecoder = decoderOf(
    typeof source === "string" ? undefined : reading.encoding,
  );
  const raw = slices(source);
  try {
    let [signature, chunks] = await peek(raw);
    if (signature.startsWith(GZIP)) {
      const gunzip = await reading.gunzip?.() ??
        new DecompressionStream("gzip");
      [signature, chunks] = await peek(unpack(chunks, gunzip));
    }
    if (signature === ZIP && reading.workbook) {
      return await reading.workbook(chunks);
    }
    refuseBinary(signature);
    if (!namedDecoder) refuseUnmarkedUtf16(signature);
    const scanner = await scannerOf(chunks, signature, namedDecoder);
    if (!await scanner.awaitLine()) {
      if (reading.empty !== undefined) return reading.empty;
      throw unexpected("empty input", "data");
    }
    await skipLines(scanner, reading.skip ?? 0);
    return await reading.text(scanner);
  } finally {
    await raw.return(undefined);
  }
}

function refuseBinary(signature: string): void {
  if (signature === ZIP) {
    const found = "a workbook or a zip archive";
    throw unexpected(found, "text: save the sheet as CSV");
  }
  if (signature === COMPOUND_FILE) {
    const found = "an old Excel workbook (.xls), or one with a password";
    throw unexpected(found, "the sheet saved as CSV, or as .xlsx without one");
  }
}

function refuseUnmarkedUtf16(signature: string): void {
  if (!LIKE_UTF16.test(signature)) return;
  const encoding = signature[0] === "\0" ? "utf-16be" : "utf-16";
  throw unexpected(
    "what looks like UTF-16 without a BOM",
    `a BOM, or ${option("encoding", encoding)}`,
  );
}

/** A scanner of the text as UTF-8, past any BOM. A BOM overrules the named decoder. */
async function scannerOf(
  chunks: Chunks,
  signature: string,
  namedDecoder: TextDecoder | undefined,
): Promise<Scanner> {
  if (signature.startsWith(UTF8_BOM)) {
    const scanner = new Scanner(chunks);
    await scanner.awaitLine();
    scanner.at += UTF8_BOM.length;
    return scanner;
  }
  // A decoder of UTF-16 drops the BOM itself.
  const decoder = decoderOf(UTF16_BOMS[signature.slice(0, 2)]) ?? namedDecoder;
  return new Scanner(decoder ? transcode(chunks, decoder) : chunks);
}

/** Moves to the first line below line `count` that is not blank. */
async function skipLines(scanner: Scanner, count: number): Promise<void> {
  while (scanner.line <= count) {
    scanner.endLine(scanner.lineEnd());
    if (!await scanner.awaitLine()) {
      throw unexpected(`nothing below line ${count}`, "data");
    }
  }
}

/** The signature, with a character for each byte, and the stream from its start again. */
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
    // A Node `Buffer` is viewed as an ordinary array, since its own `slice` does not copy.
    const bytes = new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      yield bytes.subarray(at, at + SLICE_BYTES);
    }
  }
}

/**
 * Tests for a stream first, because merely naming `Blob` or `Response` makes
 * Deno load it.
 */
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
