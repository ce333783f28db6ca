/** `everyone` takes the fewest repeated pairs, and then the least sum of gaps. */
import { assert, assertEquals } from "@std/assert";
import { LIMITS } from "../../../lib/limits.ts";
import { matchRivals } from "../../../mod.ts";
import {
  bestByBruteForce,
  bestTrioByBruteForce,
  naivePairs,
} from "../../support/oracles/rivals.ts";
import { Random, times } from "../../support/random.ts";
import { assertClose, gapUnder, keyOf, someCase, sumOf } from "./cases.ts";

/** More than any sum of gaps in these tests. */
const REPEAT = 1e5;

const studentsWith = (marks) =>
  marks.map((scores, id) => ({ id, name: `s${id}`, scores }));

const withRepeats = (gap, avoid) => (a, b) =>
  gap(a, b) +
  REPEAT * avoid.some((group) => group.includes(a) && group.includes(b));

/** The least cost of pairs, and one trio if the class is odd, that hold everyone. */
function leastForAll(students, allowed, cost) {
  if (students.length % 2) return bestTrioByBruteForce(students, allowed, cost);
  const [count, sum] = bestByBruteForce(students, allowed, cost);
  return 2 * count === students.length ? sum : Infinity;
}

function assertAllowed({ pairs, groups, unmatched }, students, allowed) {
  const keys = new Set(allowed.map(keyOf));
  assert(pairs.every((pair) => keys.has(keyOf(pair))));
  assertEquals(keyOf([...groups.flat(), ...unmatched]), keyOf(students));
}

Deno.test("every week of a term agrees with brute force, in odd classes and even", () => {
  const random = new Random(6);
  let weeksWithRepeats = 0;
  for (let term = 0; term < 80; term++) {
    const students = studentsWith(
      times(random.int(2, 11), () => times(2, () => random.int(0, 40))),
    );
    const rule = {
      margin: random.pick(["none", "none", 30, 20]),
      totalMargin: random.pick(["none", 35]),
      weights: random.pick([undefined, "sd", [1, 0.1]]),
    };
    const allowed = naivePairs(students, rule);
    const avoid = [];
    const cost = withRepeats(gapUnder(rule.weights, students), avoid);
    for (let week = 0; week < 12; week++) {
      const result = matchRivals(students, { ...rule, everyone: true, avoid });
      assertAllowed(result, students, allowed);
      const least = leastForAll(students, allowed, cost);
      if (least === Infinity) break;
      assertEquals(result.unmatched, []);
      assertEquals(result.groups.length, students.length >> 1);
      assertClose(sumOf(result.pairs, cost), least);
      if (least >= REPEAT) weeksWithRepeats++;
      avoid.push(...result.groups);
    }
  }
  assert(weeksWithRepeats > 300, `${weeksWithRepeats}`);
});

Deno.test("margins, classes and sides still bind", () => {
  const random = new Random(7);
  const seen = { across: 0, within: 0 };
  for (let round = 0; round < 1200; round++) {
    const { students, options, gap } = someCase(random, 11);
    const allowed = naivePairs(students, options);
    const cost = withRepeats(gap, options.avoid);
    const result = matchRivals(students, { ...options, everyone: true });
    assertAllowed(result, students, allowed);
    if (options.across) {
      const [count, least] = bestByBruteForce(students, allowed, cost);
      assertEquals([result.pairs.length, result.groups.length], [count, count]);
      assertClose(sumOf(result.pairs, cost), least);
      if (least >= REPEAT) seen.across++;
      continue;
    }
    const classes = Map.groupBy(students, options.within ?? (() => 0));
    for (const members of classes.values()) {
      const least = leastForAll(members, allowed, cost);
      if (least === Infinity) continue;
      const pairs = result.pairs.filter(([a]) => members.includes(a));
      assertClose(sumOf(pairs, cost), least);
      if (least >= REPEAT && options.within) seen.within++;
    }
  }
  assert(seen.across > 50 && seen.within > 50, JSON.stringify(seen));
});

Deno.test("a student whom the margins strand costs the others no repeat", () => {
  const random = new Random(9);
  for (let round = 0; round < 100; round++) {
    const students = studentsWith([
      ...times(7, () => [random.int(0, 20)]),
      [99],
    ]);
    const others = students.slice(0, 7);
    const avoid = times(12, () => random.shuffled(others).slice(0, 2));
    const cost = withRepeats(() => 0, avoid);
    const rule = { margin: 20 };
    const result = matchRivals(students, { ...rule, avoid, everyone: true });
    assertEquals(result.unmatched, students.slice(7));
    assertEquals(
      sumOf(result.pairs, cost),
      leastForAll(others, naivePairs(others, rule), cost),
    );
  }
});

Deno.test("a class too large for the best trio still gets the fewest repeats", () => {
  const random = new Random(8);
  // These can only pair off, so the few before them decide the outcome.
  const couples = times(
    LIMITS.bestTrioStudents + 1,
    (k) => [100 * (1 + (k >> 1))],
  );
  const seen = new Set();
  for (let round = 0; round < 150; round++) {
    const count = random.pick([5, 7, 9]);
    const students = studentsWith([
      ...times(count, () => [random.int(0, 20)]),
      ...couples,
    ]);
    const few = students.slice(0, count);
    const avoid = times(
      random.int(0, 3) * count,
      () => random.shuffled(few).slice(0, 2),
    );
    const rule = { margin: random.pick([6, 12]) };
    const allowed = naivePairs(students, rule);
    const cost = withRepeats(() => 0, avoid);
    const result = matchRivals(students, { ...rule, avoid, everyone: true });
    assertAllowed(result, students, allowed);
    const least = leastForAll(few, allowed, cost);
    seen.add(least / REPEAT);
    const hasOneTrio = result.unmatched.length === 0 &&
      result.pairs.length === result.groups.length + 2;
    assertEquals(hasOneTrio ? sumOf(result.pairs, cost) : Infinity, least);
  }
  assert([0, 1, 2, 3, Infinity].every((repeats) => seen.has(repeats)));
});
