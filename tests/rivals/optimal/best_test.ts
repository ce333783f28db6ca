import { assert, assertEquals, assertThrows } from "@std/assert";
import { InputError, matchRivals, nearestRivals } from "../../../mod.ts";
import { Random, times } from "../../support/random.ts";
import { bestByBruteForce, naivePairs } from "../../support/oracles/rivals.ts";
import { assertClose, gapUnder, keyOf, someCase, sumOf } from "./cases.ts";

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

Deno.test("the order of rows changes nothing, however many marks tie", () => {
  const random = new Random(4);
  const students = times(701, (id) => ({
    name: `s${id}`,
    scores: times(2, () => random.int(0, 6)),
    room: random.int(1, 20),
    side: random.int(1, 3),
  }));
  // Namesakes in two rooms change places when the rows are shuffled.
  const namesakes = students.map((one, id) => ({
    ...one,
    name: `s${Math.floor(id / 20)}`,
    room: id % 20,
  }));
  const within = ({ room }) => room;
  const across = ({ side }) => side;
  const groupsOf = (list, options) => {
    const { pairs, unmatched } = matchRivals(list, options);
    return [...pairs, ...unmatched].map((one) => JSON.stringify(one)).sort();
  };
  for (
    const [list, options] of [
      [students, { optimal: true, margin: 1 }],
      [students, { everyone: true, weights: "sd" }],
      [students, { within }],
      [students, { optimal: true, within, margin: 1 }],
      [students, { optimal: true, within, across }],
      [students, { everyone: true, across: ({ side }) => side % 2 }],
      [students.slice(1), {
        optimal: true,
        across: ({ name }) => name.at(-1) % 2,
      }],
      [students, { everyone: true, within }],
      [students, { everyone: true, within, weights: "sd" }],
      [namesakes, { everyone: true, within }],
    ]
  ) {
    for (const rows of [list.toReversed(), random.shuffled(list)]) {
      assertEquals(groupsOf(rows, options), groupsOf(list, options));
    }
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
  assertEquals(pairs.map(([a, b]) => a.name + b.name), ["ac", "bc"]);
  assertEquals(notes, [
    'no student to be matched is named "zed"',
    'the name "c" is there twice, and each row counts as a different student',
    "left 0 students unmatched",
  ]);
  for (
    const [options, message] of [
      [{ avoid: [["a", "c"]] }, "the name of 2 students"],
      [{ avoid: ["ab"] }, "lists of students"],
      [{ avoid: [[1, 2]] }, "a student or a name"],
      [{ weights: [1, 2] }, "each of 1 subject"],
      [{ weights: [-1] }, "from 0 up"],
      [{ optimal: "yes" }, "a boolean"],
    ]
  ) assertThrows(() => matchRivals(students, options), InputError, message);
  assertEquals(matchRivals([], { everyone: true, weights: "sd" }), {
    pairs: [],
    unmatched: [],
    groups: [],
  });
});
