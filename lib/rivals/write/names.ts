/** Names as they are printed on a line of text. */
import { grow } from "../../arrays.ts";
import { SPACE } from "../../read/bytes.ts";
import { harmless } from "../../wording.ts";
import type { Names } from "../roster/names.ts";

const CHUNK_LINES = 2 ** 12;

/** A table's cell can hold a tab or a line break, which would split the line. */
function onOneLine(name: string): string {
  return harmless(name.replace(/[\t\n]/g, " "));
}

/** The names as a line of text shows them, with `spare` bytes of room after the last. O(bytes). */
export function printedNames(
  names: Names,
  spare: number,
): Pick<Names, "bytes" | "starts"> {
  const { size, bytes: given, starts: bounds } = names;
  const encoder = new TextEncoder();
  const starts = new Int32Array(size + 1);
  let bytes = new Uint8Array(bounds[size] + spare);
  let to = 0;
  for (let k = 0; k < size; k++) {
    starts[k] = to;
    let mayChange = false;
    for (let at = bounds[k]; at < bounds[k + 1]; at++) {
      const byte = bytes[to++] = given[at];
      // In UTF-8, each character that `onOneLine` changes starts with one of these.
      if (byte < 0x20 || byte === 0x7f || byte === 0xc2 || byte === 0xe2) {
        mayChange = true;
      }
    }
    if (!mayChange) continue;
    const name = encoder.encode(onOneLine(names.text(k)));
    to = starts[k] + name.length;
    bytes = grow(bytes, to + bounds[size] - bounds[k + 1] + spare);
    bytes.set(name, starts[k]);
  }
  starts[size] = to;
  return { bytes, starts };
}

/** A line for each student, in chunks. */
export function* writeNames(
  names: Names,
  students: Int32Array,
  lineOf: (name: string) => string = onOneLine,
): Generator<string> {
  for (let from = 0; from < students.length; from += CHUNK_LINES) {
    const some = students.subarray(from, from + CHUNK_LINES);
    yield Array.from(some, (k) => `${lineOf(names.text(k))}\n`).join("");
  }
}

/** A line for each group. Its names have a space between, or a tab if any name holds a space. */
export function writeGroups(
  names: Names,
  groups: readonly number[][],
): string[] {
  const separator = printedNames(names, 0).bytes.includes(SPACE) ? "\t" : " ";
  return [
    groups.map((group) =>
      `${group.map((k) => onOneLine(names.text(k))).join(separator)}\n`
    ).join(""),
  ];
}
