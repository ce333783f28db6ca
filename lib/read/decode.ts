/**
 * Unpacks and decodes bytes with the platform's own tools, and turns their errors
 * into messages that say what to do. Bytes that are not valid text are refused,
 * never replaced: that is what `fatal` means to a `TextDecoder`.
 */
import { unexpected, wrongOption } from "../input_error.ts";
import { option } from "../options.ts";
import { describe } from "../wording.ts";

/** A stream of bytes. A chunk may be overwritten by the next. */
export type Chunks = AsyncGenerator<Uint8Array>;

/** What packed bytes go into, and come out of unpacked. */
export type Unpacker = Pick<DecompressionStream, "readable" | "writable">;

/** Packed data can grow a thousandfold, so it is unpacked in small pieces. */
const PIECE_BYTES = 2 ** 13;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Decodes bytes that start on `line`; refuses any that are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array, line: number): string {
  try {
    return utf8.decode(bytes);
  } catch {
    // A lenient decoder puts U+FFFD for the first bad byte, which shows its line.
    const [validStart] = new TextDecoder().decode(bytes).split("\ufffd", 1);
    throw unexpected(
      "text that is not valid UTF-8",
      `UTF-8, or the file's own encoding named with ${option("encoding")} ` +
        "(such as gbk, utf-16 or windows-1252)",
      line + validStart.split(/\r\n?|\n/).length - 1,
    );
  }
}

/** A fatal decoder for the encoding that `label` names, if any. */
export function decoderOf(label?: string): TextDecoder | undefined {
  if (label === undefined) return;
  try {
    return new TextDecoder(label, { fatal: true });
  } catch {
    const wanted = "an encoding such as gbk or windows-1252";
    throw wrongOption("encoding", describe(label), wanted);
  }
}

/** Converts a stream to UTF-8. The `decoder` must be fatal. */
export async function* transcode(chunks: Chunks, decoder: TextDecoder): Chunks {
  const encoder = new TextEncoder();
  const convert = (chunk?: Uint8Array): Uint8Array => {
    try {
      return encoder.encode(decoder.decode(chunk, { stream: Boolean(chunk) }));
    } catch {
      throw unexpected(
        `text that is not valid ${decoder.encoding}`,
        `a whole file, with its own encoding in ${option("encoding")}`,
      );
    }
  };
  for await (const chunk of chunks) yield convert(chunk);
  // A call with no chunk ends the stream, and refuses a character that is cut short.
  yield convert();
}

/**
 * Unpacks a stream as it is read, in O(1) memory. Refuses a damaged one.
 *
 * `feed` writes to the unpacker in the background, while the generator yields
 * what comes out. Any failure shows on the reading side, so only that reports it.
 */
export async function* unpack(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { readable, writable }: Unpacker,
): Chunks {
  const writer = writable.getWriter();
  let isSourceBroken = false;
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        const piece = chunk.slice(at, at + PIECE_BYTES);
        const hasFailed = await writer.write(piece).catch(() => true);
        if (hasFailed) return;
      }
    }
    await writer.close().catch(() => {});
  };
  feed().catch((error: unknown) => {
    isSourceBroken = true;
    return writer.abort(error);
  });
  try {
    yield* readable;
  } catch (error) {
    // If the chunks could not be read, the packed data is not to blame.
    if (isSourceBroken) throw error;
    throw unexpected(
      "packed data that is damaged, cut short or in several parts",
      "one whole stream, or the file unpacked",
    );
  }
}
