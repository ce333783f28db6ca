/**
 * Scans a leaf of a k-d tree for a student's rivals, for kd_nearest.ts. A rival
 * is within the margins (see ../rule.ts) and, if the students are split into
 * sides, on another side. Having met before adds to a score, or rules a rival out.
 *
 * Most students in a leaf score too high for the shortlist. So the score is worked
 * out first, and the rules are checked only for the few who remain.
 */

import { costOfHistory, type Pool } from "../pool.ts";
import type { Searcher } from "./kd_bounds.ts";
import { isWithinMargins } from "./kd_gaps.ts";
import type { KdTree } from "./kd_tree.ts";
import type { Shortlist } from "./shortlist.ts";
import { Thermometer } from "./thermometer.ts";
import type { Tournament } from "./tournament.ts";

const LEAF_SIZE = 12;
/** With more subjects than this a box rules out little, so large leaves are faster. */
const MANY_SUBJECTS = 12;
const LARGE_LEAF_SIZE = 400;

/** The most students that a leaf should hold. */
export function leafSizeFor(subjects: number): number {
  return subjects > MANY_SUBJECTS ? LARGE_LEAF_SIZE : LEAF_SIZE;
}

/** A scan takes O(subjects) for each student in the leaf. */
export class KdLeaves {
  readonly #pool: Pool;
  readonly #tree: KdTree;
  readonly #handicaps: Tournament;
  /** With many subjects, it finds gaps faster, from marks written as rows of bits. */
  readonly #thermometer: Thermometer | undefined;
  readonly #searcher: Searcher;

  constructor(
    pool: Pool,
    tree: KdTree,
    handicaps: Tournament,
    searcher: Searcher,
  ) {
    const { subjects } = pool.roster;
    this.#pool = pool;
    this.#tree = tree;
    this.#handicaps = handicaps;
    if (subjects > MANY_SUBJECTS) {
      this.#thermometer = Thermometer.over(tree, subjects);
    }
    this.#searcher = searcher;
  }

  /** Must be called whenever the searcher has changed. */
  startSearch(): void {
    this.#thermometer?.measureFrom(this.#searcher.query);
  }

  /** Offers each rival in the leaf to the shortlist. */
  scan(leaf: number, shortlist: Shortlist): void {
    const { students, coordinates, start, end } = this.#tree;
    const { student, query } = this.#searcher;
    const { subjects } = this.#pool.roster;
    // The first axes are the subjects. Any others serve only the margins.
    const axes = query.length;
    const handicaps = this.#handicaps.keys;
    const thermometer = this.#thermometer;
    for (let at = start[leaf]; at < end[leaf]; at++) {
      if (thermometer) {
        at = thermometer.nextWithin(at, end[leaf], shortlist.worst, handicaps);
        if (at === end[leaf]) return;
      }
      const other = students[at];
      let score = handicaps[other];
      if (score === Infinity) continue;
      for (let s = 0; s < subjects; s++) {
        score += Math.abs(coordinates[at * axes + s] - query[s]);
      }
      if (!shortlist.wouldTake(score, other) || !this.#isRival(at)) continue;
      const extra = costOfHistory(this.#pool, student, other);
      if (extra === 0 || shortlist.wouldTake(score + extra, other)) {
        shortlist.add(score + extra, other);
      }
    }
  }

  /** Whether the student at this position in the tree may pair with the one who searches. */
  #isRival(position: number): boolean {
    const { student, query } = this.#searcher;
    const other = this.#tree.students[position];
    return other !== student &&
      isWithinMargins(this.#tree, position, query) &&
      !this.#handicaps.areOnOneSide(other, student);
  }
}
