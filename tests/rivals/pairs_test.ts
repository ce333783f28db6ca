import { assert, assertEquals } from "@std/assert";
import { countRivals, findRivals } from "../../mod.ts";
import { Random, times } from "../support/random.ts";
import { crowd, naivePairs, pairLines } from "../support/oracles/rivals.ts";

/** The oracle sees whole numbers; the library, those over `unit`. */
function agree(students, options = {}, unit = 1) {
  const shrink = (value) =>
    value?.map?.(shrink) ?? (typeof value === "number" ? value / unit : value);
  const scaled = students.map((one) => ({
    ...one,
    scores: shrink(one.scores),
  }));
  const { margin, totalMargin } = options;
  const rule = {
    ...options,
    margin: shrink(margin),
    totalMargin: shrink(totalMargin),
  };
  const expected = naivePairs(students, options);
  const found = [...findRivals(scaled, rule)];
  const ids = (pairs) => pairs.map(([a, b]) => a.id * 1e6 + b.id).sort();
  assertEquals(pairLines(found), pairLines(expected));
  assertEquals(ids(found), ids(expected));
  assertEquals(countRivals(scaled, rule), expected.length);
  return expected.length;
}

Deno.test("differences of 5 and 10 are close, and 6 and 11 are not", () => {
  const cases = [
    [[5, 0, 0], 1],
    [[0, 5, -5], 1],
    [[5, 5, 0], 1],
    [[4, 3, 3], 1],
    [[-5, -5, 5], 1],
    [[6, 0, 0], 0],
    [[0, 6, -1], 0],
    [[0, 0, 6], 0],
    [[5, 5, 1], 0],
    [[4, 4, 3], 0],
  ];
  for (const [offsets, pairs] of cases) {
    for (const sign of [1, -1]) {
      const students = [
        { id: 0, name: "a", scores: [50, 50, 50] },
        { id: 1, name: "b", scores: offsets.map((by) => 50 + sign * by) },
      ];
      assertEquals(agree(students), pairs);
    }
  }
});

Deno.test("equal names are different students, and the lines stay sorted", () => {
  const students = ["b", "a", "a"].map((name) => ({ name, scores: [1, 1, 1] }));
  assertEquals(pairLines([...findRivals(students)]), "a a\na b\na b\n");
});

Deno.test("the statement's rule agrees with the oracle, crowded or sparse", () => {
  const random = new Random(1);
  let pairs = 0;
  for (let round = 0; round < 100; round++) {
    const highest = random.pick([0, 7, 15, 25, 150]);
    const mark = () => random.int(0, highest);
    pairs += agree(crowd(random, random.int(0, 120), 3, mark));
  }
  assert(pairs > 10_000);
});

Deno.test("any rule agrees with the oracle", () => {
  const random = new Random(2);
  let pairs = 0;
  for (let round = 0; round < 600; round++) {
    const subjects = random.pick([1, 2, 3, 3, 4, 6, 64]);
    const spread = random.pick([2, 10, 40, 1e6]);
    const base = random.pick([0, 38, -20, 1e11]);
    const mark = () => base + random.int(0, spread);
    const students = crowd(random, random.int(1, 70), subjects, mark);
    if (round % 7 === 0) students[0].scores[0] = 9e13;
    const reach = () => random.int(subjects > 6 ? spread : 0, spread + 1);
    const options = {
      margin: round % 2
        ? reach()
        : times(subjects, () => random.pick([reach(), reach(), "none"])),
      totalMargin: random.pick(["none", 0, reach(), 2 * reach()]),
      within: random.pick([undefined, ({ room }) => room]),
      across: random.pick([undefined, undefined, ({ side }) => side]),
      for: random.pick([undefined, undefined, random.pick(students).name]),
    };
    pairs += agree(students, options, random.pick([1, 10, 1000]));
  }
  assert(pairs > 10_000);
});

Deno.test("clusters of marks, near and far apart, agree with the oracle", () => {
  const random = new Random(4);
  for (let round = 0; round < 40; round++) {
    const subjects = random.int(1, 3);
    const margin = random.int(0, [16_383, 60, 9][subjects - 1]);
    const bases = [0, 2 * margin + 1, 4 * margin + 9, 2 ** 32, 1e13];
    const mark = () => random.pick(bases) + random.int(0, margin);
    const totalMargin = random.pick(["none", margin]);
    agree(crowd(random, 250, subjects, mark), { margin, totalMargin });
  }
  const chain = times(
    70_000,
    (k) => ({ name: "a", scores: [(k >> 1) * 2 ** 32 + k % 2] }),
  );
  assertEquals(countRivals(chain, { margin: 16_000 }), 35_000);
  assertEquals([...findRivals(chain, { margin: 16_000 })].length, 35_000);
});

Deno.test("a margin finer than the marks is not rounded up", () => {
  const students = [1, 4].map((mark) => ({ name: "a", scores: [mark] }));
  assertEquals(countRivals(students, { margin: 2.99 }), 0);
  assertEquals(countRivals(students, { margin: 3.01 }), 1);
  assertEquals(countRivals(students, { totalMargin: 2.99 }), 0);
});

Deno.test("a large unsorted class comes out in order", () => {
  const random = new Random(3);
  const names = times(70_000, (k) => `student${String(k).padStart(5, "0")}`);
  const half = names.length / 2;
  for (const subjects of [1, 4]) {
    const students = names.map((name, k) => ({
      name,
      scores: Array(subjects).fill(k % half * 6),
    }));
    assertEquals(
      pairLines([...findRivals(random.shuffled(students))]),
      times(half, (k) => `${names[k]} ${names[k + half]}\n`).join(""),
    );
  }
});

Deno.test("billions of pairs are counted, and listed lazily", () => {
  const students = times(100_000, (k) => ({ name: `${k}`, scores: [9, 9, 9] }));
  assertEquals(countRivals(students), 4_999_950_000);
  const [first] = findRivals(students);
  assert(first[0] === students[0] && first[1] === students[1]);
  for (const { scores } of students) scores.push(9);
  assertEquals(countRivals(students), 4_999_950_000);
});

Deno.test("a name is found in either Unicode form, and no students make no pairs", () => {
  const students = ["Zoe\u0308", "bo"].map((name) => ({ name, scores: [1] }));
  assertEquals(countRivals(students, { for: "Zo\u00eb" }), 1);
  assertEquals(countRivals([], { margin: [1, 2, 3] }), 0);
});

Deno.test("computed marks are rounded only past the twelfth digit", () => {
  const count = (marks, margin) =>
    countRivals(marks.map((mark) => ({ name: "a", scores: [mark] })), {
      margin,
    });
  assertEquals(count([0.1 + 0.2, 0.3], 0), 1);
  assertEquals(count([250 / 3, 265 / 3], 5), 1);
  assertEquals(count([250 / 3, 250 / 3 + 2e-10], 1e-10), 0);
  assertEquals(count([1.00000000000001, 1], 0), 0);
});
