import { unexpected } from "../input_error.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Decodes bytes that start on `line`; refuses any that are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array, line: number): string {
  try {
    return utf8.decode(bytes);
  } catch {
    const [sound] = new TextDecoder().decode(bytes).split("\ufffd", 1);
    throw unexpected(
      "text that is not valid UTF-8",
      "UTF-8, or the file's own encoding named with --encoding " +
        "(such as gbk, utf-16 or windows-1252)",
      line + sound.split(/\r\n?|\n/).length - 1,
    );
  }
}

/** A stream in the encoding of a fatal `decoder`, as UTF-8. */
export async function* transcode(
  source: AsyncIterable<Uint8Array>,
  decoder: TextDecoder,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const convert = (chunk?: Uint8Array): Uint8Array => {
    try {
      return encoder.encode(decoder.decode(chunk, { stream: Boolean(chunk) }));
    } catch {
      const found = `text that is not valid ${decoder.encoding}`;
      throw unexpected(found, "the file's own encoding after --encoding");
    }
  };
  for await (const chunk of source) yield convert(chunk);
  yield convert();
}

/** A header or label as it is compared: no case, padding or Unicode form. */
export function fold(text: string): string {
  return text.trim().replace(/\s+/g, " ").normalize().toLowerCase();
}
