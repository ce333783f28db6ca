import { assert, assertEquals, assertThrows } from "@std/assert";
import { InputError, matchRivals, nearestRivals } from "../../../mod.ts";
import { Random, times } from "../../support/random.ts";
import {
  bestByBruteForce,
  crowd,
  naivePairs,
} from "../../support/oracles/rivals.ts";

const keyOf = (group) => group.map(({ id }) => id).sort().join();

function gapUnder(weights, students) {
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
function someCase(random, most, isAcross = random.int(0, 2) === 0) {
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

const sumOf = (pairs, gap) => pairs.reduce((sum, [a, b]) => sum + gap(a, b), 0);
const assertClose = (a, b) =>
  assert(Math.abs(a - b) < 1e-5, `${a} is not ${b}`);

Deno.test("the best matching agrees with brute force under every option", () => {
  const random = new Random(1);
  let gained = 0;
  for (let round = 0; round < 1200; round++) {
    const { students, options, allowed, gap } = someCase(
      random,
      round % 8 ? 11 : 15,
    );
    const { pairs, unmatched } = matchRivals(students, {
      ...options,
      optimal: true,
    });
    const [count, sum] = bestByBruteForce(students, allowed, gap);
    const keys = new Set(pairs.map(keyOf));
    assertEquals(
      allowed.map(keyOf).filter((key) => keys.has(key)).length,
      pairs.length,
    );
    assertEquals(keyOf([...pairs.flat(), ...unmatched]), keyOf(students));
    assertEquals(pairs.length, count);
    assertClose(sumOf(pairs, gap), sum);
    gained += count - matchRivals(students, options).pairs.length;
  }
  assert(gained > 50);
});

Deno.test("closest first and nearest obey weights, and the first avoids", () => {
  const random = new Random(2);
  for (let round = 0; round < 300; round++) {
    const { students, options, allowed, gap } = someCase(random, 50);
    if (options.weights === "sd") continue;
    const free = new Set(students);
    const taken = allowed.toSorted((p, q) => gap(...p) - gap(...q))
      .filter(([a, b]) =>
        free.has(a) && free.has(b) && free.delete(a) && free.delete(b)
      );
    assertEquals(
      matchRivals(students, options).pairs.map(keyOf).sort(),
      taken.map(keyOf).sort(),
    );
    const { avoid: _, ...rule } = options;
    const all = naivePairs(students, rule);
    for (const [a, b] of nearestRivals(students, 1, rule)) {
      assertEquals(
        gap(a, b),
        Math.min(
          ...all.filter((pair) => pair.includes(a)).map((pair) => gap(...pair)),
        ),
      );
    }
  }
});

Deno.test("whoever is left over joins the closest pair that allows them", () => {
  const random = new Random(3);
  let trios = 0;
  for (let round = 0; round < 400; round++) {
    const { students, options, allowed, gap } = someCase(random, 25, false);
    const keys = new Set(allowed.map(keyOf));
    const best = matchRivals(students, { ...options, optimal: true });
    const { groups, pairs, unmatched } = matchRivals(students, {
      ...options,
      everyone: true,
    });
    assert(pairs.every((pair) => keys.has(keyOf(pair))));
    assertEquals(keyOf([...groups.flat(), ...unmatched]), keyOf(students));
    assertEquals([groups.length, pairs.length], [
      best.pairs.length,
      groups.length + 2 * groups.filter((g) => g[2]).length,
    ]);
    for (const one of best.unmatched) {
      const cost = (others) => sumOf(others.map((other) => [one, other]), gap);
      const open = best.pairs.filter((pair) =>
        pair.every((other) => keys.has(keyOf([one, other])))
      );
      const trio = groups.find((group) => group.includes(one));
      assertEquals(trio !== undefined, open.length > 0);
      if (trio && ++trios) assertClose(cost(trio), Math.min(...open.map(cost)));
    }
  }
  assert(trios > 100);
});

Deno.test("the order of rows with distinct names changes nothing", () => {
  const random = new Random(4);
  const students = times(
    700,
    (id) => ({ id, name: `s${id}`, scores: times(2, () => random.int(0, 25)) }),
  );
  for (
    const options of [{ optimal: true, margin: 1 }, {
      everyone: true,
      weights: "sd",
    }]
  ) {
    assertEquals(
      matchRivals(random.shuffled(students), options),
      matchRivals(students, options),
    );
  }
});

Deno.test("on a line, where the answer is known, ties and far sides do no harm", () => {
  const random = new Random(5);
  for (
    const [spread, offset, unit] of [[0, 0, 1], [9, 0, 1], [500, 40, 1], [
      50,
      900,
      1,
    ], [1e6, 0, 1 / 7]]
  ) {
    const students = times(
      600,
      (id) => ({
        name: `s${id}`,
        side: id % 2,
        scores: [(random.int(0, spread) + id % 2 * offset) * unit],
      }),
    );
    const sorted = students.toSorted((a, b) => a.scores[0] - b.scores[0]);
    const [left, right] = [0, 1].map((side) =>
      sorted.filter((one) => one.side === side)
    );
    const gap = gapUnder(undefined, students);
    const rule = { optimal: true, margin: "none", totalMargin: "none" };
    for (
      const [across, expected] of [
        [undefined, times(300, (k) => sorted.slice(2 * k, 2 * k + 2))],
        [({ side }) => side, left.map((one, k) => [one, right[k]])],
      ]
    ) {
      const { pairs } = matchRivals(students, { ...rule, across });
      assertEquals(pairs.length, 300);
      assertClose(sumOf(pairs, gap), sumOf(expected, gap));
    }
  }
});

Deno.test("avoid takes names too, and bad options are refused", () => {
  const students = ["a", "b", "c", "c"].map((name, k) => ({
    name,
    scores: [k],
  }));
  const notes = [];
  const { pairs } = matchRivals(students, {
    avoid: [["A", { name: "b" }, "zed"]],
    onNote: (note) => notes.push(note),
  });
  assertEquals([pairs.map(([a, b]) => a.name + b.name), notes], [["ac", "bc"], [
    'no student to be matched is named "zed"',
  ]]);
  for (
    const [options, message] of [
      [{ avoid: [["a", "c"]] }, "the name of 2 students"],
      [{ avoid: ["ab"] }, "lists of students"],
      [{ avoid: [[1, 2]] }, "a student or a name"],
      [{ weights: [1, 2] }, "each of 1 subject"],
      [{ weights: [-1] }, "from 0 up"],
      [{ optimal: "yes" }, "a boolean"],
      [{ everyone: true, across: () => 1 }, "only one of them"],
    ]
  ) assertThrows(() => matchRivals(students, options), InputError, message);
  assertEquals(matchRivals([], { everyone: true, weights: "sd" }), {
    pairs: [],
    unmatched: [],
    groups: [],
  });
});
