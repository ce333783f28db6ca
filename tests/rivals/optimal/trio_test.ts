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

/** Three clumps that reach only the student in the middle, so that several may be left over. */
function clumpsAroundOne(random) {
  const clumps = [[1, 1], [1, -1], [-1, 1]].flatMap((signs) =>
    times(
      random.pick([1, 3, 3]),
      () => signs.map((sign) => sign * random.int(6, 10)),
    )
  );
  const students = studentsWith([[0, 0], ...clumps]);
  return {
    students,
    options: { margin: 10 },
    gap: gapUnder(undefined, students),
  };
}

function connectedParts(students, pairs) {
  const partOf = new Map(students.map((one) => [one, [one]]));
  for (const [a, b] of pairs) {
    const joined = [...new Set([...partOf.get(a), ...partOf.get(b)])];
    for (const one of joined) partOf.set(one, joined);
  }
  return new Set(partOf.values());
}

Deno.test("a student who is far from all the others leaves none of them alone", () => {
  // The best pairs leave 15 over, who can join neither of them.
  const students = studentsWith([1, 15, 22, 24, 29, 29]);
  const { groups, unmatched } = matchRivals(students, {
    everyone: true,
    margin: 7,
  });
  assertEquals(groups.map(keyOf), ["1,2", "3,4,5"]);
  assertEquals(keyOf(unmatched), "0");
});

Deno.test("each connected part of a class gets its best trio, or else those left join the closest pairs", () => {
  const random = new Random(3);
  const seen = { bestTrios: 0, joins: 0 };
  for (let round = 0; round < 1200; round++) {
    const { students, options: rule, gap } = round % 8
      ? someCase(random, 12, false)
      : clumpsAroundOne(random);
    const options = { ...rule, avoid: [] };
    const allowed = naivePairs(students, options);
    const result = matchRivals(students, { ...options, everyone: true });
    const best = matchRivals(students, { ...options, optimal: true });
    assertValid(result, students, allowed);
    assertEquals(result.groups.length, best.pairs.length);
    const keys = new Set(allowed.map(keyOf));
    for (const members of connectedParts(students, allowed)) {
      const inPart = (groups) => groups.filter(([a]) => members.includes(a));
      const least = bestTrioByBruteForce(members, allowed, gap);
      if (least < Infinity) {
        assertEquals(inPart(result.groups).flat().length, members.length);
        assertClose(sumOf(inPart(result.pairs), gap), least);
        seen.bestTrios++;
        continue;
      }
      let expected = sumOf(inPart(best.pairs), gap);
      for (const one of best.unmatched.filter((k) => members.includes(k))) {
        const costs = best.pairs
          .filter((pair) => pair.every((k) => keys.has(keyOf([one, k]))))
          .map(([a, b]) => gap(one, a) + gap(one, b));
        assertEquals(result.unmatched.includes(one), costs.length === 0);
        if (costs.length === 0) continue;
        expected += Math.min(...costs);
        seen.joins++;
      }
      assertClose(sumOf(inPart(result.pairs), gap), expected);
    }
  }
  assert(seen.bestTrios > 100 && seen.joins > 50, JSON.stringify(seen));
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
