/** Names as they are printed on a line of text. */
import { grow } from "../../arrays.ts";
import { SPACE } from "../../read/bytes.ts";
import { harmless } from "../../wording.ts";
import type { Names } from "../roster/names.ts";

/** A table's cell can hold a tab or a line break, which would part the line. */
function onOneLine(name: string): string {
  return harmless(name.replace(/[\t\n]/g, " "));
}

/** The names through `onOneLine`, with `spare` bytes after the last. O(bytes). */
export function printedNames(
  names: Names,
  spare: number,
): Pick<Names, "bytes" | "starts"> {
  const { size, bytes: given, starts: bounds } = names;
  const encoder = new TextEncoder();
  const starts = new Int32Array(size + 1);
  let bytes = new Uint8Array(bounds[size] + spare);
  for (let k = 0, to = 0; k < size; starts[++k] = to) {
    let isPlain = true;
    for (let at = bounds[k]; at < bounds[k + 1]; at++) {
      const byte = bytes[to++] = given[at];
      // Each character that is not harmless starts with one of these.
      if (byte < 0x20 || byte === 0x7f || byte === 0xc2 || byte === 0xe2) {
        isPlain = false;
      }
    }
    if (isPlain) continue;
    const name = encoder.encode(onOneLine(names.text(k)));
    to = starts[k] + name.length;
    bytes = grow(bytes, to + bounds[size] - bounds[k + 1] + spare);
    bytes.set(name, starts[k]);
  }
  return { bytes, starts };
}

/** A line for each student, in chunks. */
export function* writeNames(
  names: Names,
  students: Int32Array,
  lineOf: (name: string) => string = onOneLine,
): Generator<string> {
  for (let from = 0; from < students.length; from += 2 ** 12) {
    const some = students.subarray(from, from + 2 ** 12);
    yield Array.from(some, (k) => `${lineOf(names.text(k))}\n`).join("");
  }
}

/** A line for each group. A tab parts its names if any student's holds a space. */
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
