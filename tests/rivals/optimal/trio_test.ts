import { assert, assertEquals } from "@std/assert";
import { LIMITS } from "../../../lib/limits.ts";
import { matchRivals } from "../../../mod.ts";
import {
  bestTrioByBruteForce,
  naivePairs,
} from "../../support/oracles/rivals.ts";
import { Random, times } from "../../support/random.ts";
import { assertClose, gapUnder, keyOf, someCase, sumOf } from "./cases.ts";

const studentsWith = (marks) =>
  marks.map((mark, id) => ({ id, name: `s${id}`, scores: [mark].flat() }));

/** Everyone is in the result once, and each of its pairs is allowed. */
function assertValid({ groups, pairs, unmatched }, students, allowed) {
  const keys = new Set(allowed.map(keyOf));
  assert(pairs.every((pair) => keys.has(keyOf(pair))));
  assertEquals(keyOf([...groups.flat(), ...unmatched]), keyOf(students));
  const trios = groups.filter((group) => group.length === 3);
  assertEquals(pairs.length, groups.length + 2 * trios.length);
}

Deno.test("each class gets its best trio, or else those left join the closest pairs", () => {
  const random = new Random(3);
  const seen = { bestTrios: 0, joins: 0 };
  for (let round = 0; round < 1200; round++) {
    const { students, options, allowed, gap } = someCase(random, 12, false);
    const result = matchRivals(students, { ...options, everyone: true });
    const best = matchRivals(students, { ...options, optimal: true });
    assertValid(result, students, allowed);
    assertEquals(result.groups.length, best.pairs.length);
    const keys = new Set(allowed.map(keyOf));
    const classes = Map.groupBy(students, options.within ?? (() => 0));
    for (const members of classes.values()) {
      const inClass = (groups) => groups.filter(([a]) => members.includes(a));
      const least = bestTrioByBruteForce(members, allowed, gap);
      if (least < Infinity) {
        assertEquals(inClass(result.groups).flat().length, members.length);
        assertClose(sumOf(inClass(result.pairs), gap), least);
        seen.bestTrios++;
        continue;
      }
      let expected = sumOf(inClass(best.pairs), gap);
      for (const one of best.unmatched.filter((k) => members.includes(k))) {
        const costs = best.pairs
          .filter((pair) => pair.every((k) => keys.has(keyOf([one, k]))))
          .map(([a, b]) => gap(one, a) + gap(one, b));
        assertEquals(result.unmatched.includes(one), costs.length === 0);
        if (costs.length === 0) continue;
        expected += Math.min(...costs);
        seen.joins++;
      }
      assertClose(sumOf(inClass(result.pairs), gap), expected);
    }
  }
  assert(seen.bestTrios > 100 && seen.joins > 100, JSON.stringify(seen));
});

Deno.test("a term of an odd class agrees with brute force, until no arrangement is left", () => {
  const random = new Random(6);
  let weeks = 0;
  for (let term = 0; term < 120; term++) {
    const students = studentsWith(
      times(
        random.pick([5, 7, 9, 11, 13]),
        () => times(2, () => random.int(0, 40)),
      ),
    );
    const rule = {
      margin: random.pick(["none", 30, 20]),
      totalMargin: random.pick(["none", 35]),
      weights: random.pick([undefined, "sd", [1, 0.1]]),
    };
    const gap = gapUnder(rule.weights, students);
    let allowed = naivePairs(students, rule);
    for (const avoid = [];; weeks++) {
      const result = matchRivals(students, { ...rule, everyone: true, avoid });
      const least = bestTrioByBruteForce(students, allowed, gap);
      assertValid(result, students, allowed);
      const hasOneTrio = result.unmatched.length === 0 &&
        result.pairs.length === result.groups.length + 2;
      assertEquals(hasOneTrio, least < Infinity);
      if (!hasOneTrio) break;
      assertClose(sumOf(result.pairs, gap), least);
      avoid.push(...result.groups);
      const met = new Set(result.pairs.map(keyOf));
      allowed = allowed.filter((pair) => !met.has(keyOf(pair)));
    }
  }
  assert(weeks > 300, `${weeks}`);
});

Deno.test("on a line, a class as large as the limit gets the best three in a row", () => {
  const random = new Random(7);
  for (let round = 0; round < 10; round++) {
    const marks = times(LIMITS.bestTrioStudents, () => random.int(0, 5000));
    const line = marks.toSorted((a, b) => a - b);
    const inPairs = (part) =>
      part.reduce((sum, mark, at) => sum + (at % 2 ? mark : -mark), 0);
    const costs = times(
      line.length - 2,
      (k) =>
        2 * (line[k + 2] - line[k]) +
        inPairs(line.toSpliced(k, 3)),
    );
    const students = studentsWith(marks);
    const { pairs } = matchRivals(students, { everyone: true });
    assertEquals(
      sumOf(pairs, gapUnder(undefined, students)),
      Math.min(...costs),
    );
  }
});

Deno.test("a class past the limit places everyone whenever one trio can", () => {
  const random = new Random(8);
  // These can only pair off, so the few before them decide the outcome.
  const couples = times(
    LIMITS.bestTrioStudents + 1,
    (k) => 100 * (1 + (k >> 1)),
  );
  let placed = 0;
  for (let round = 0; round < 150; round++) {
    const count = random.pick([5, 7, 9]);
    const students = studentsWith([
      ...times(count, () => random.int(0, 20)),
      ...couples,
    ]);
    const few = students.slice(0, count);
    const avoid = times(count, () => random.shuffled(few).slice(0, 2));
    const rule = { margin: 12, totalMargin: "none" };
    const met = new Set(avoid.map(keyOf));
    const allowed = naivePairs(students, rule).filter((pair) =>
      !met.has(keyOf(pair))
    );
    const result = matchRivals(students, { ...rule, avoid, everyone: true });
    assertValid(result, students, allowed);
    const canBePlaced = bestTrioByBruteForce(few, allowed, () => 0) === 0;
    assertEquals(
      result.pairs.length === result.groups.length + 2 &&
        result.unmatched.length === 0,
      canBePlaced,
    );
    placed += +canBePlaced;
  }
  assert(placed > 50 && placed < 140, `${placed}`);
});

Deno.test("every pair of a long chain moves up, to make room for its only trio", () => {
  const students = studentsWith([...times(2000, (k) => k), 1999]);
  const { groups, unmatched } = matchRivals(students, {
    everyone: true,
    margin: 1,
  });
  assertEquals(unmatched, []);
  assertEquals(groups.filter((group) => group.length === 3).map(keyOf), [
    "1998,1999,2000",
  ]);
});
