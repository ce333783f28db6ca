/** Random classes for the tests of the best matching, and their plain arithmetic. */
import { assert, assertEquals } from "@std/assert";
import { enrol } from "../../../lib/api/enrol.ts";
import { BestPairs } from "../../../lib/rivals/optimal/best_pairs.ts";
import { bestPartners } from "../../../lib/rivals/optimal/best_partners.ts";
import { ALONE, mayPair, sumOfGaps } from "../../../lib/rivals/pool.ts";
import { matchPairs } from "../../../lib/rivals/select/matching.ts";
import { crowd, naivePairs } from "../../support/oracles/rivals.ts";
import { times } from "../../support/random.ts";

export const keyOf = (group) => group.map(({ id }) => id).sort().join();

export function gapUnder(weights, students) {
  const factors = students[0].scores.map((_, s) => {
    if (weights !== "sd") return weights?.[s] ?? 1;
    const marks = students.map(({ scores }) => scores[s]);
    const mean = marks.reduce((a, b) => a + b) / marks.length;
    const squares = marks.reduce((sum, mark) => sum + (mark - mean) ** 2, 0);
    return squares > 0 ? Math.sqrt((marks.length - 1) / squares) : 0;
  });
  return (a, b) =>
    factors.reduce(
      (sum, factor, s) => sum + factor * Math.abs(a.scores[s] - b.scores[s]),
      0,
    );
}

/** A class, options of every kind, the pairs that they allow, and their gap. */
export function someCase(random, most, isAcross = random.int(0, 2) === 0) {
  const spread = random.pick([0, 2, 6, 40]);
  const subjects = random.pick([1, 2, 3]);
  const students = crowd(
    random,
    random.int(1, most),
    subjects,
    () => random.int(-1, spread),
  );
  const margin = () => random.pick(["none", random.int(0, spread)]);
  const options = {
    margin: margin(),
    totalMargin: margin(),
    within: random.pick([undefined, undefined, ({ room }) => room]),
    across: isAcross ? ({ side }) => side : undefined,
    weights: random.pick([
      undefined,
      "sd",
      times(subjects, () => random.pick([0, 0.25, 1, 7])),
    ]),
    avoid: times(
      random.int(0, 1) * students.length,
      () => random.shuffled(students).slice(0, random.int(2, 3)),
    ),
  };
  const allowed = naivePairs(students, options).filter(([a, b]) =>
    !options.avoid.some((group) => group.includes(a) && group.includes(b))
  );
  return {
    students,
    options,
    allowed,
    gap: gapUnder(options.weights, students),
  };
}

export const sumOf = (pairs, gap) =>
  pairs.reduce((sum, [a, b]) => sum + gap(a, b), 0);
export const assertClose = (a, b) =>
  assert(Math.abs(a - b) < 1e-5, `${a} is not ${b}`);

/** The best matching has as many pairs as the blossom method alone finds, and the same sum. */
export function assertAsBlossoms(students, options, avoid) {
  const { roster, query } = enrol(students, options);
  const { pool, next } = matchPairs(roster, { ...query, avoid }, bestPartners);
  next.forEach((other, one) =>
    assert(
      other === ALONE || (next[other] === one && mayPair(pool, one, other)),
    )
  );
  const scoreOf = (partners) => [
    partners.filter((other) => other !== ALONE).length,
    sumOfGaps(pool, partners),
  ];
  assertEquals(scoreOf(next), scoreOf(new BestPairs(pool).finish()));
}
