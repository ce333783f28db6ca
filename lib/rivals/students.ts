/** The library's side of rivals: plain objects in, the same objects out. */
import { unexpected } from "../input_error.ts";
import { describe, quote } from "../wording.ts";
import { EXACT_NUMBER, placesOf } from "./roster/decimal.ts";
import { countPairs, type Listing, listPairs } from "./pairs.ts";
import { Roster } from "./roster/roster.ts";

/** A student. Every one in a list has the same subjects, in the same order. */
export interface Student {
  /** From 1 to 256 bytes in UTF-8. Two students may share a name. */
  readonly name: string;
  /** From 1 to 64 marks, each 0 or more with at most 15 digits. */
  readonly scores: readonly number[];
}

/** Which pairs count. Margins are inclusive, and decimals compare exactly. */
export interface RivalOptions<Kind extends Student = Student> {
  /** The most by which a subject may differ: one for all, or one each. Default 5. */
  readonly margin?: number | readonly number[];
  /** The most by which the totals may differ. Default 10. */
  readonly totalMargin?: number | "none";
  /** Gives a student's class. Only classmates are then paired. */
  readonly within?: (student: Kind) => string | number;
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
}

/**
 * Every pair of students whose marks are close, by first name and then second
 * name, in code point order. Throws an `InputError` at once for a bad student
 * or option, then yields lazily. Time follows the students plus the pairs
 * taken, and memory the students alone.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { findRivals } from "../../mod.ts";
 *
 * const ada = { name: "ada", scores: [8.8, 70] };
 * const bo = { name: "bo", scores: [3.8, 72] };
 * const cy = { name: "cy", scores: [3.7, 90] };
 * assertEquals([...findRivals([cy, bo, ada])], [[ada, bo]]);
 * assertEquals([...findRivals([cy, bo, ada], { margin: [1, 20], totalMargin: "none" })], [[bo, cy]]);
 * ```
 */
export function findRivals<Kind extends Student>(
  students: Iterable<Kind>,
  options?: RivalOptions<Kind>,
): IterableIterator<[Kind, Kind]> {
  const [list, roster] = enrol(students, options ?? {});
  return pairsOf(list, listPairs(roster, options ?? {}));
}

/**
 * The number of pairs that `findRivals` would yield, without visiting them:
 * O(N) under the default rule with whole marks up to 150. Throws as it does.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { countRivals } from "../../mod.ts";
 *
 * const students = ["A", "A", "A", "B"].map((room, k) => ({ name: `s${k}`, scores: [90, 90, 90], room }));
 * assertEquals(countRivals(students), 6);
 * assertEquals(countRivals(students, { within: ({ room }) => room }), 3);
 * ```
 */
export function countRivals<Kind extends Student>(
  students: Iterable<Kind>,
  options?: RivalOptions<Kind>,
): number {
  const [, roster] = enrol(students, options ?? {});
  return countPairs(roster, options ?? {});
}

function* pairsOf<Kind>(
  list: readonly Kind[],
  { batches, origins }: Listing,
): Generator<[Kind, Kind]> {
  const at = (rank: number): Kind => list[origins?.[rank] ?? rank];
  for (const { firsts, seconds } of batches) {
    for (let k = 0; k < seconds.length; k++) {
      yield [at(firsts[k]), at(seconds[k])];
    }
  }
}

function enrol<Kind extends Student>(
  students: Iterable<Kind>,
  { within, for: name }: RivalOptions<Kind>,
): [Kind[], Roster] {
  if (!(Symbol.iterator in Object(students))) {
    throw unexpected(describe(students), "a list of students");
  }
  if (within !== undefined && typeof within !== "function") {
    throw unexpected(describe(within), "a function for within");
  }
  if (name !== undefined && typeof name !== "string") {
    throw unexpected(describe(name), "a name");
  }
  const list: Kind[] = [];
  let roster: Roster | undefined;
  for (const student of students) {
    const scores = checkedScores(student, list.length, roster?.subjects);
    roster ??= new Roster(scores.length);
    roster.names.add(student.name);
    roster.add(scores);
    if (within) roster.setGroup(checkedGroup(within(student), student));
    list.push(student);
  }
  return [list, roster ?? new Roster(1)];
}

function checkedScores(
  student: Student,
  index: number,
  subjects?: number,
): readonly number[] {
  const { name, scores } = student ?? {};
  if (typeof name !== "string" || !name.isWellFormed()) {
    throw unexpected(
      `${describe(name)} at index ${index}`,
      "a name in well-formed text",
    );
  }
  const refuse = (found: string, wanted: string): never => {
    throw unexpected(`${found} for ${quote(name)}`, wanted);
  };
  if (!Array.isArray(scores)) refuse(describe(scores), "an array of scores");
  if (scores.length !== (subjects ?? scores.length)) {
    refuse(`${scores.length} scores`, `${subjects}, as for the others`);
  }
  for (const score of scores) {
    if (typeof score !== "number" || placesOf(score) < 0) {
      refuse(describe(score), EXACT_NUMBER);
    }
  }
  return scores;
}

function checkedGroup(key: unknown, { name }: Student): unknown {
  if (typeof key === "string" || Number.isFinite(key)) return key;
  throw unexpected(
    `the class ${describe(key)} for ${quote(name)}`,
    "a string or a number",
  );
}
