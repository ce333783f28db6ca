import { tenTo } from "../../rivals/roster/decimal.ts";
import type { Student } from "../../rivals/students.ts";
import { readCountedStudents } from "./contest.ts";
import { type ByteSource, readSource } from "../source.ts";

/**
 * Reads students in the contest's format, in O(input). Rejects with an
 * `InputError` that has the line if the text is malformed. `encoding` names
 * that of text which is not UTF-8 and has no BOM.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readStudents } from "../../../mod.ts";
 *
 * const file = new Blob(["1\nada 90 85.5 70\n"]);
 * assertEquals(await readStudents(file.stream()), [
 *   { name: "ada", scores: [90, 85.5, 70] },
 * ]);
 * ```
 */
export async function readStudents(
  source: ByteSource,
  options?: { readonly encoding?: string },
): Promise<Student[]> {
  const { size, names, marks, subjects, places } = await readSource(
    source,
    {
      encoding: options?.encoding,
      text: (scanner) => readCountedStudents(scanner, false),
    },
  );
  const toScore = (units: number): number => units / tenTo(places);
  return Array.from({ length: size }, (_, k) => ({
    name: names.text(k),
    scores: Array.from(
      marks.subarray(k * subjects, (k + 1) * subjects),
      toScore,
    ),
  }));
}
