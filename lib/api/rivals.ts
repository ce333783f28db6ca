/**
 * The library's functions on rivals, who are students with close marks. Each one
 * numbers the caller's students with `enrol`, and runs an algorithm on the
 * numbers. Any students in its result are the caller's own objects again.
 */
import { countPairs } from "../rivals/count.ts";
import { bestPartners } from "../rivals/optimal/best_partners.ts";
import { listPairs } from "../rivals/pairs.ts";
import { checkedNearest, isBest } from "../rivals/query.ts";
import { closestFirst } from "../rivals/select/closest_first.ts";
import type { Listing } from "../rivals/select/listing.ts";
import { groupsOf, matchPairs } from "../rivals/select/matching.ts";
import { listNearest } from "../rivals/select/nearest.ts";
import { notesOnMatching } from "../rivals/select/notes.ts";
import { enrol, numberedGroups } from "./enrol.ts";
import { knownOptions, noteFor } from "./options.ts";
import type {
  GapOptions,
  MatchOptions,
  RivalOptions,
  Student,
} from "./student.ts";

const RULE_OPTIONS = [
  "margin",
  "totalMargin",
  "within",
  "across",
  "for",
] as const;

/** What `matchRivals` gives. */
export interface RivalMatching<Kind extends Student = Student> {
  /** In the order of `findRivals`. A trio appears as its three pairs. */
  readonly pairs: [Kind, Kind][];
  /** Those left without a partner, in name order. */
  readonly unmatched: Kind[];
  /** Under `everyone`: each pair or trio once. */
  readonly groups?: Kind[][];
}

/**
 * Every pair of students whose marks are close. The pairs are sorted by the first
 * student's name and then the second's, in code point order. Throws an
 * `InputError` at once for a bad student or option, then yields lazily. Time grows
 * with the students plus the pairs taken, and memory with the students alone.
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
  const known = knownOptions(options, RULE_OPTIONS);
  const { list, roster, query } = enrol(students, known);
  return pairsOf(list, listPairs(roster, query));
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
  const known = knownOptions(options, RULE_OPTIONS);
  const { roster, query } = enrol(students, known);
  return countPairs(roster, query);
}

/**
 * One partner each. A pair's gap is the sum of its subjects' differences. Among
 * rivals, the pair with the least gap whose students are both free is taken,
 * again and again, and ties go to the pair that `findRivals` yields first. That
 * may leave more students over than `optimal` does.
 *
 * About O(N log N) time, or up to about O(N²) for the best matching of two
 * sides, in O(N) memory. Throws as `findRivals` does. `onNote` hears the notes
 * that the program prints, with the subjects called by their numbers.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { matchRivals } from "../../mod.ts";
 *
 * const [ada, bo, cy] = [70, 73, 74].map((mark, k) => ({ name: `s${k}`, scores: [mark] }));
 * assertEquals(matchRivals([ada, bo, cy]), { pairs: [[bo, cy]], unmatched: [ada] });
 * assertEquals(matchRivals([ada, bo, cy], { everyone: true }).groups, [[ada, bo, cy]]);
 * assertEquals(matchRivals([ada, bo, cy], { optimal: true, avoid: [[bo, cy]] }).pairs, [[ada, bo]]);
 * ```
 */
export function matchRivals<Kind extends Student>(
  students: Iterable<Kind>,
  options?: MatchOptions<Kind>,
): RivalMatching<Kind> {
  const known = knownOptions(options, [
    ...RULE_OPTIONS,
    "weights",
    "optimal",
    "everyone",
    "avoid",
    "onNote",
  ]);
  const { list, roster, query, sides } = enrol(students, known);
  const note = noteFor(known);
  const avoid = known.avoid === undefined
    ? undefined
    : numberedGroups(known.avoid, list, roster, note);
  const method = isBest(query) ? bestPartners : closestFirst;
  const matching = matchPairs(roster, { ...query, avoid }, method);
  if (known.onNote) {
    const subjects = Array.from(
      { length: roster.subjects },
      (_, s) => `subject ${s + 1}`,
    );
    const labels = { subjects, sides, unmatched: "the result" };
    for (const text of notesOnMatching(matching, query, labels)) note(text);
  }
  const at = studentsByRank(list, matching);
  return {
    pairs: [...pairsOf(list, matching)],
    unmatched: Array.from(matching.unmatched, at),
    ...query.everyone &&
      { groups: groupsOf(matching).map((group) => group.map(at)) },
  };
}

/**
 * For each student in name order, up to `count` pairs of that student and a
 * rival, by rising gap and then by name. Throws as `findRivals` does, and then
 * yields lazily, in about O(count + log N) a student and O(N) memory.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { nearestRivals } from "../../mod.ts";
 *
 * const [ada, bo, cy] = [70, 73, 74].map((mark, k) => ({ name: `s${k}`, scores: [mark] }));
 * assertEquals([...nearestRivals([ada, bo, cy], 1)], [[ada, bo], [bo, cy], [cy, bo]]);
 * ```
 */
export function nearestRivals<Kind extends Student>(
  students: Iterable<Kind>,
  count: number,
  options?: GapOptions<Kind>,
): IterableIterator<[Kind, Kind]> {
  const most = checkedNearest(count);
  const known = knownOptions(options, [...RULE_OPTIONS, "weights"]);
  const { list, roster, query } = enrol(students, known);
  const ignoreNote = (): void => {};
  return pairsOf(list, listNearest(roster, query, most, ignoreNote));
}

/**
 * A listing gives each student as a rank in name order. This finds the caller's
 * object for a rank.
 */
function studentsByRank<Kind>(
  list: readonly Kind[],
  { origins }: Listing,
): (rank: number) => Kind {
  return (rank) => list[origins?.[rank] ?? rank];
}

function* pairsOf<Kind>(
  list: readonly Kind[],
  listing: Listing,
): Generator<[Kind, Kind]> {
  const at = studentsByRank(list, listing);
  for (const { firsts, seconds } of listing.batches) {
    for (let k = 0; k < seconds.length; k++) {
      yield [at(firsts[k]), at(seconds[k])];
    }
  }
}
