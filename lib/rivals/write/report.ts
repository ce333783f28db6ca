/** What the owner of a matching should be told of it. */

import { range } from "../../arrays.ts";
import { option } from "../../options.ts";
import { listed, plural, quote } from "../../wording.ts";
import { factorsOf, gapOf, type Weights } from "../gaps.ts";
import { ALONE } from "../optimal/solver.ts";
import { tenTo } from "../roster/decimal.ts";
import type { Matching } from "../select/matching.ts";

const SHOWN_NAMES = 5;

/** How many are left, and the first few of them. */
export function noteOnUnmatched({ roster, unmatched }: Matching): string {
  const left = `left ${plural(unmatched.length, "student")} unmatched`;
  if (unmatched.length === 0) return left;
  const names = Array.from(
    unmatched.subarray(0, SHOWN_NAMES),
    (k) => quote(roster.names.text(k)),
  );
  const more = unmatched.length - names.length;
  if (more > 0) names.push(`${more} more, whom ${option("unmatched")} lists`);
  return `${left}: ${listed(names)}`;
}

/** How many pairs and trios there are, and their mean and largest gap. O(N). */
export function noteOnGaps(matching: Matching, weights?: Weights): string {
  const { roster, next, batches: [{ firsts, seconds }] } = matching;
  if (firsts.length === 0) return "made no pairs";
  const factors = factorsOf(roster, weights);
  const gaps = Float64Array.from(
    firsts,
    (first, at) => gapOf(roster, factors, first, seconds[at]),
  );
  const trios = firsts.filter((first) => next[next[first]] !== first).length /
    3;
  const made = plural(gaps.length - 3 * trios, "pair") +
    (trios > 0 ? ` and ${plural(trios, "trio")}` : "");
  const largest = gaps.reduce((a, b) => Math.max(a, b));
  return `made ${made}, with a mean gap of ${
    figure(meanOf(gaps))
  } and a largest of ${figure(largest)}`;
}

/** For two sides, by their labels: how far their means differ, in all and among the matched. O(N). */
export function noteOnBalance(
  { roster, next }: Matching,
  subjects: readonly string[],
  labels: readonly string[],
): string {
  const { marks, sides, size, places } = roster;
  const everyone = range(0, size);
  const matched = everyone.filter((student) => next[student] !== ALONE);
  const changes = subjects.map((subject, s) => {
    const [before, after] = [everyone, matched].map((students) => {
      const [first, second] = [0, 1].map((side) =>
        meanOf(
          Float64Array.from(
            students.filter((k) => sides[k] === side),
            (k) => marks[k * subjects.length + s] - marks[s],
          ),
        )
      );
      return figure((first - second) / tenTo(places));
    });
    return `${quote(subject)} ${before} before and ${after} after`;
  });
  return `mean of ${quote(labels[0])} less mean of ${quote(labels[1])}: ${
    changes.join(", ")
  }`;
}

function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function figure(value: number): number {
  return Number(
    Math.abs(value) < 1000 ? value.toPrecision(4) : value.toFixed(1),
  );
}
