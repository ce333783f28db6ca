import { TENS } from "../rivals/decimal.ts";
import type { Roster } from "../rivals/roster.ts";
import type { Student } from "../rivals/students.ts";
import { readCountedStudents } from "./counted_students.ts";
import { type ByteSource, Scanner } from "./scanner.ts";

/**
 * Reads students in the contest's format, in O(input). Rejects with an
 * `InputError` that has the line if the text is malformed.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readStudents } from "../../mod.ts";
 *
 * const file = new Blob(["1\nada 90 85.5 70\n"]);
 * assertEquals(await readStudents(file.stream()), [
 *   { name: "ada", scores: [90, 85.5, 70] },
 * ]);
 * ```
 */
export async function readStudents(source: ByteSource): Promise<Student[]> {
  const { size, names, marks, subjects, places } = await Scanner.over(
    source,
    (scanner: Scanner): Promise<Roster> => readCountedStudents(scanner, false),
  );
  const toScore = (units: number): number => units / TENS[places];
  return Array.from({ length: size }, (_: unknown, k: number): Student => ({
    name: names.text(k),
    scores: Array.from(
      marks.subarray(k * subjects, (k + 1) * subjects),
      toScore,
    ),
  }));
}
