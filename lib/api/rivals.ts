/** The library's side of rivals: plain objects in, the same objects out. */
import { unexpected } from "../input_error.ts";
import { countPairs } from "../rivals/count.ts";
import { bestPartners } from "../rivals/optimal/best_partners.ts";
import { listPairs } from "../rivals/pairs.ts";
import { closestFirst } from "../rivals/select/closest_first.ts";
import type { Listing } from "../rivals/select/listing.ts";
import { groupsOf, isBest, matchPairs } from "../rivals/select/matching.ts";
import { listNearest } from "../rivals/select/nearest.ts";
import { describe } from "../wording.ts";
import { enrol, placesOfGroups } from "./enrol.ts";
import { knownOptions, noteFor, requireType } from "./options.ts";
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
  /** In the order of `findRivals`. A trio has three. */
  readonly pairs: [Kind, Kind][];
  /** Those left without a partner, in name order. */
  readonly unmatched: Kind[];
  /** Under `everyone`: each pair or trio once. */
  readonly groups?: Kind[][];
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
  const [list, roster] = enrol(students, knownOptions(options, RULE_OPTIONS));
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
  const [, roster] = enrol(students, knownOptions(options, RULE_OPTIONS));
  return countPairs(roster, options ?? {});
}

/**
 * One partner each. A pair's gap is the sum of its subjects' differences. Among
 * rivals, the pair with the least gap whose students are both free is taken,
 * again and again, and ties go to the pair that `findRivals` yields first. That
 * may leave more students over than `optimal` does.
 *
 * About O(N log N) time, or up to about O(N²) for the best matching of two
 * sides, in O(N) memory. Throws as `findRivals` does.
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
  const query = knownOptions(options, [
    ...RULE_OPTIONS,
    "weights",
    "optimal",
    "everyone",
    "avoid",
    "onNote",
  ]);
  const { optimal, everyone } = query;
  requireType("boolean", { optimal, everyone });
  if (everyone && query.across) {
    throw unexpected(
      "everyone and across",
      "only one of them, as a trio has no two sides",
    );
  }
  const [list, roster] = enrol(students, query);
  const note = noteFor(query);
  const avoid = query.avoid === undefined
    ? undefined
    : placesOfGroups(query.avoid, list, roster, note);
  const method = isBest({ optimal, everyone }) ? bestPartners : closestFirst;
  const matching = matchPairs(roster, { ...query, avoid }, method);
  const at = (rank: number): Kind => list[matching.origins?.[rank] ?? rank];
  return {
    pairs: [...pairsOf(list, matching)],
    unmatched: Array.from(matching.unmatched, at),
    ...everyone && { groups: groupsOf(matching).map((group) => group.map(at)) },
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
  if (!(Number.isInteger(count) && count >= 1)) {
    throw unexpected(describe(count), "a whole number of rivals, from 1 up");
  }
  const [list, roster] = enrol(
    students,
    knownOptions(options, [...RULE_OPTIONS, "weights"]),
  );
  return pairsOf(list, listNearest(roster, options ?? {}, count));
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
