/** Students in, pairs or their number out, in time that follows both. */
import { unexpected } from "../input_error.ts";
import { quote } from "../wording.ts";
import { KdTree } from "./kd_tree.ts";
import { Lattice } from "./lattice.ts";
import { nameOrder } from "./name_order.ts";
import { RankSet } from "./rank_set.ts";
import type { Roster } from "./roster.ts";
import { type Reach, reachOf, type Rule } from "./rule.ts";
import { type Index, type OnProgress, Runs } from "./runs.ts";

/** A rule, and whose pairs are wanted. */
export interface Query extends Rule {
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
}

/** One student's pairs with some others. In each, the lower number is first. */
export interface Fan {
  readonly student: number;
  /** Overwritten by the next fan. */
  readonly rivals: Int32Array;
}

/** Every pair, in order, to be read once. */
export interface Listing {
  /** In name order. The fans number students by their place in it. */
  readonly roster: Roster;
  /** Where each of them stood before, unless none has moved. */
  readonly origins?: Int32Array;
  readonly fans: Iterable<Fan>;
}

/** The number of pairs, without visiting them. Refuses a bad query. */
export function countPairs(
  roster: Roster,
  query: Query,
  onProgress?: OnProgress,
): number {
  const reach = reachOf(query, roster);
  if (query.for === undefined) {
    return indexOf(roster, reach).countPairs(onProgress);
  }
  const chosen = new KdTree(roster, reach, named(roster, query.for));
  const runs = new Runs();
  let ends = 0;
  for (let student = 0; student < roster.size; student++) {
    chosen.findNear(student, runs);
    ends += runs.students;
  }
  // The chosen found themselves, and each other from both ends.
  return ends - chosen.students.length - chosen.countPairs();
}

/**
 * The pairs by first name and then second name, in O(N) memory. Refuses a bad
 * query at once, and finds the pairs lazily.
 */
export function listPairs(
  given: Roster,
  query: Query,
  onProgress?: OnProgress,
): Listing {
  const reach = reachOf(query, given);
  const origins = given.keepsOrder ? undefined : nameOrder(given.names);
  const roster = origins ? given.reordered(origins) : given;
  const chosen = query.for === undefined ? undefined : named(roster, query.for);
  const lister = new Lister(roster, reach);
  const fans = chosen
    ? lister.namesakes(chosen[0], chosen[0] + chosen.length, 0)
    : lister.everyone(onProgress);
  return { roster, origins, fans };
}

function indexOf(roster: Roster, reach: Reach): Index {
  return Lattice.ifSmall(roster, reach) ??
    new KdTree(roster, reach, range(0, roster.size));
}

function named({ names }: Roster, name: string): Int32Array {
  const found = names.find(name);
  if (found.length > 0) return found;
  throw unexpected(
    `no student named ${quote(name)}`,
    "the whole name of one who has every mark",
  );
}

function range(from: number, to: number): Int32Array {
  return new Int32Array(to - from).map((_: number, k: number): number =>
    from + k
  );
}

/** Puts an index's runs in order, for a roster that is in name order. */
class Lister {
  readonly #roster: Roster;
  readonly #reach: Reach;
  readonly #index: Index;
  readonly #runs: Runs = new Runs();
  readonly #found: Int32Array;
  readonly #rivals: RankSet;

  constructor(roster: Roster, reach: Reach) {
    this.#roster = roster;
    this.#reach = reach;
    this.#index = indexOf(roster, reach);
    this.#found = new Int32Array(roster.size + 1);
    this.#rivals = new RankSet(roster.size);
  }

  *everyone(onProgress?: OnProgress): Generator<Fan> {
    const { names, size } = this.#roster;
    for (let from = 0, to = 1; from < size; from = to++) {
      if (from % 2 ** 8 === 0) onProgress?.(from / size);
      while (to < size && names.compare(from, to) === 0) to++;
      if (to - from > 1) yield* this.namesakes(from, to, from);
      else if (this.#collect(from, to)) {
        yield { student: from, rivals: this.#rivals.drain() };
      }
    }
  }

  /**
   * The pairs of the students `[from, to)`, who share a name, with those from
   * `first` on. Their lines interleave by the other name, so each of the others
   * in turn looks them up in an index of their own.
   */
  *namesakes(from: number, to: number, first: number): Generator<Fan> {
    for (let student = from; student < to; student++) {
      this.#collect(student, first);
    }
    const index = new KdTree(this.#roster, this.#reach, range(from, to));
    for (const student of this.#rivals.drain()) {
      const isNamesake = student >= from && student < to;
      const count = this.#gather(index, student, isNamesake ? student + 1 : 0);
      // Sorted only so that the output is the same on every run.
      yield { student, rivals: this.#found.subarray(0, count).sort() };
    }
  }

  /** Adds a student's rivals from `first` on to the set; false if none. */
  #collect(student: number, first: number): boolean {
    const count = this.#gather(this.#index, student, first);
    this.#rivals.add(this.#found, count);
    return count > 0;
  }

  /** Puts those near `student`, from `first` on, in `found`; returns how many. */
  #gather(index: Index, student: number, first: number): number {
    index.findNear(student, this.#runs);
    const { bounds, length } = this.#runs;
    const { students } = index;
    const found = this.#found;
    const last = first - 1 | 0;
    let count = 0;
    for (let run = 0; run < length; run += 2) {
      for (let at = bounds[run], end = bounds[run + 1]; at < end; at++) {
        // Half are kept, at random, so a sign bit counts them and no branch.
        const rank = found[count] = students[at];
        count = count + (last - rank >>> 31) | 0;
      }
    }
    return count;
  }
}
