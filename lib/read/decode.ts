/** Unpacks and decodes bytes, and words the platform's refusals. */
import { unexpected } from "../input_error.ts";
import { option } from "../options.ts";
import { describe } from "../wording.ts";

/** A stream of bytes. A chunk may be overwritten by the next. */
export type Chunks = AsyncGenerator<Uint8Array>;

/** What packed bytes go into, and come out of unpacked. */
export type Unpacker = Pick<DecompressionStream, "readable" | "writable">;

/** Deflate unpacks to a thousand times its size, so it is fed in sips. */
const SIP_BYTES = 2 ** 13;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Decodes bytes that start on `line`; refuses any that are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array, line: number): string {
  try {
    return utf8.decode(bytes);
  } catch {
    const [sound] = new TextDecoder().decode(bytes).split("\ufffd", 1);
    throw unexpected(
      "text that is not valid UTF-8",
      `UTF-8, or the file's own encoding named with ${option("encoding")} ` +
        "(such as gbk, utf-16 or windows-1252)",
      line + sound.split(/\r\n?|\n/).length - 1,
    );
  }
}

/** A fatal decoder, if there is a label. Refuses a label that is unknown. */
export function decoderOf(label?: string): TextDecoder | undefined {
  if (label === undefined) return;
  try {
    return new TextDecoder(label, { fatal: true });
  } catch {
    throw unexpected(
      describe(label),
      "an encoding such as gbk or windows-1252",
    );
  }
}

/** A stream in the encoding of a fatal `decoder`, as UTF-8. */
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
  yield convert();
}

/** Unpacks a stream as it is read, in O(1) memory. Refuses a damaged one. */
export async function* unpack(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { readable, writable }: Unpacker,
): Chunks {
  const writer = writable.getWriter();
  let isSourceBroken = false;
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += SIP_BYTES) {
        const sip = chunk.slice(at, at + SIP_BYTES);
        // The reading side reports what went wrong.
        if (await writer.write(sip).catch(() => true)) return;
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
    if (isSourceBroken) throw error;
    throw unexpected(
      "packed data that is damaged, cut short or in several parts",
      "one whole stream, or the file unpacked",
    );
  }
}
