/** Weighs a zip archive, since the workbook library would unpack any amount. */
import { type InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { type Chunks, unpack } from "../decode.ts";

const DIRECTORY_END = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const DEFLATED = 8;
/** What a 32-bit field holds when the real figure is elsewhere. */
const ELSEWHERE = 0xffffffff;

interface Entry {
  readonly name: string;
  readonly isDeflated: boolean;
  readonly bytes: Uint8Array;
  /** The size that it claims to unpack to. */
  readonly size: number;
}

/** The whole file, once it is known to be an .xlsx within the limit. O(limit). */
export async function readArchive(chunks: Chunks): Promise<Uint8Array> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let packed = 0;
  for await (const chunk of chunks) {
    requireSize(packed += chunk.length);
    parts.push(chunk.slice());
  }
  const file = new Uint8Array(await new Blob(parts).arrayBuffer());
  const entries = entriesOf(file);
  requireWorkbook(entries.map(({ name }) => name));
  requireSize(entries.reduce((sum, { size }) => sum + size, 0));
  // The sizes that an archive claims may be false.
  let unpacked = 0;
  for (const { isDeflated, bytes } of entries) {
    for await (
      const part of isDeflated
        ? unpack([bytes], new DecompressionStream("deflate-raw"))
        : [bytes]
    ) {
      requireSize(unpacked += part.length);
    }
  }
  return file;
}

/** The refusal of a workbook that cannot be made sense of. */
export function damagedWorkbook(): InputError {
  const found = "a workbook that is damaged or cut short";
  return unexpected(found, "one that is saved again, as .xlsx or CSV");
}

function entriesOf(file: Uint8Array): Entry[] {
  const view = new DataView(file.buffer);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const entries: Entry[] = [];
  try {
    let end = file.length - 22;
    while (long(end) !== DIRECTORY_END) end--;
    for (let at = long(end + 16); long(at) === DIRECTORY_ENTRY;) {
      const nameEnd = at + 46 + short(at + 28);
      // In Zip64, the figures that are elsewhere follow the name, in this order.
      let wide = nameEnd - 4;
      const [size, packed, local] = [24, 20, 42].map((field) =>
        long(at + field) === ELSEWHERE && short(nameEnd) === 1
          ? Number(view.getBigUint64(wide += 8, true))
          : long(at + field)
      );
      const start = local + 30 + short(local + 26) + short(local + 28);
      entries.push({
        name: new TextDecoder().decode(file.subarray(at + 46, nameEnd)),
        isDeflated: short(at + 10) === DEFLATED,
        bytes: file.subarray(start, start + packed),
        size,
      });
      at = nameEnd + short(at + 30) + short(at + 32);
    }
    if (entries.length === short(end + 10)) return entries;
  } catch {
    // A field points outside the file.
  }
  throw damagedWorkbook();
}

function requireWorkbook(names: readonly string[]): void {
  if (names.some((name) => /^xl\/workbook[^/]*\.xml$/.test(name))) return;
  const found = names.includes("content.xml")
    ? "an OpenDocument file (.ods)"
    : "a zip archive that is no .xlsx workbook";
  throw unexpected(found, "the sheet saved as .xlsx or CSV");
}

function requireSize(bytes: number): void {
  if (bytes <= LIMITS.workbookBytes) return;
  throw unexpected(
    `a workbook that unpacks past the limit of ${
      LIMITS.workbookBytes / 2 ** 20
    } MiB`,
    "the sheet saved as CSV",
  );
}
