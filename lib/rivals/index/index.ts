/** What the indexes have in common, and the choice between them. */

import type { Roster } from "../roster/roster.ts";
import type { UnitMargins } from "../rule.ts";

/** A way to find who is close, for one job: listing or counting. */
export interface Index<Job> {
  /** Builds it for the whole roster, unless it would be large or slow there. */
  over(roster: Roster, margins: UnitMargins): Job | undefined;
}

/** The job of listing. */
export interface Finder {
  /** Whether `gather` gives rivals in rising order. */
  readonly isOrdered: boolean;
  /**
   * Puts in `found` the rivals of `student` whose numbers are `first` or more,
   * and returns how many. Without sides, the student counts as their own rival.
   *
   * `found` needs room for one more than the roster, as a candidate is written
   * there before it is tested.
   */
  gather(student: number, first: number, found: Int32Array): number;
}

/** The job of counting. It takes no notice of sides. */
export interface Counter {
  countPairs(): number;
}

/** The first of the indexes that suits the roster. The last must suit any. */
export function choose<Job>(
  indexes: readonly Index<Job>[],
  roster: Roster,
  margins: UnitMargins,
): Job {
  const [first, ...others] = indexes;
  return first.over(roster, margins) ?? choose(others, roster, margins);
}
