import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as library from "../mod.ts";

const { countRivals, findRivals, formatIsland, InputError } = library;
const { matchRivals, nearestRivals } = library;
const { readIsland, readStudents, reconstructIsland } = library;

const TRIPLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
const ADA = { name: "ada", scores: [1, 2, 3] };

Deno.test("mod.ts exports what it promises, and no more", () => {
  assertEquals(Object.keys(library), [
    "InputError",
    "countRivals",
    "findRivals",
    "formatIsland",
    "islandFromRows",
    "matchRivals",
    "nearestRivals",
    "readIsland",
    "readStudents",
    "reconstructIsland",
    "studentsFromRows",
  ]);
});

Deno.test("a caller's bad matrix is refused", () => {
  const cases = [
    [null, {}, "an array of rows"],
    [[[0, 1], [1, 0]], {}, "2 samples"],
    [TRIPLE.with(1, [3, 0]), {}, "found 2, wanted 3 distances in row 2"],
    [TRIPLE.with(1, null), {}, "3 distances in row 2"],
    [TRIPLE.with(1, [3, 0, NaN]), {}, "no distance between 3 and 2"],
    [TRIPLE.with(1, [3, 0, -1]), {}, "-1 in column 3 of row 2"],
    [TRIPLE.with(1, [3, -2, 5]), { method: "nj" }, "-2 in column 2 of row 2"],
    ...[-1e15, "5", undefined, Infinity, 1e15].map((cell) => [
      TRIPLE.with(1, [3, 0, cell]),
      {},
      "in row 2, column 3",
    ]),
    [TRIPLE, { labels: ["a", "b"] }, "3 labels"],
    [TRIPLE, { labels: ["a", "b", "a"] }, "repeated"],
    [TRIPLE, { labels: ["a", "b", ""] }, "an empty label"],
    [TRIPLE, { labels: ["a", "b", 3] }, "wanted a label"],
    [TRIPLE, { method: "wpgma" }, "one of exact, nj, bme"],
    [
      TRIPLE,
      { tolerance: -1 },
      "tolerance option: found -1, wanted a number from 0 up",
    ],
  ];
  for (const [matrix, options, message] of cases) {
    assertThrows(() => reconstructIsland(matrix, options), InputError, message);
  }
});

Deno.test("a caller's matrix may hold whatever the options set aside", () => {
  const cases = [
    [[[0, "p", null], [3, 0, Infinity], [4, 5, 0]], { halves: "lower" }],
    [[[0, 3, 4], [NaN, 0, 5], [-7, {}, 0]], { halves: "upper" }],
    [[[0, 2, NaN], [4, 0, 5], [4, 5, 0]], { halves: "mean" }],
    [[[0, 3, 4], [3, 0, -99], [4, -99, 0]], { absent: "-99", missing: 5 }],
  ];
  for (const [matrix, options] of cases) {
    assertEquals(
      reconstructIsland(matrix, options).borders,
      reconstructIsland(TRIPLE).borders,
    );
  }
});

Deno.test("a caller's bad island is refused", () => {
  const { seaside, borders } = reconstructIsland(TRIPLE);
  const changed = (change) => borders.with(2, { ...borders[2], ...change });
  const cases = [
    borders.slice(0, 2),
    borders.toReversed(),
    changed({ to: 2 }),
    changed({ to: 5 }),
    changed({ from: 5 }),
    changed({ toll: -1 }),
    changed({ toll: "1" }),
    [...changed({ to: 5 }), { from: 5, to: 3, toll: 1 }],
    undefined,
  ];
  for (const borders of cases) {
    assertThrows(() => formatIsland({ seaside, borders }, "json"), InputError);
  }
  const quartet = (toll) => ({
    seaside: 4,
    borders: [[5, 1], [5, 2], [5, 6], [6, 3], [6, 4]]
      .map(([from, to]) => ({ from, to, toll: to === 6 ? toll : 1 })),
  });
  assertEquals(formatIsland(quartet(1), "newick"), "(1:1,2:1,(3:1,4:1):1);\n");
  assertThrows(() => formatIsland(quartet(0), "newick"), InputError, "toll 0");
  assertThrows(() => formatIsland({ seaside, borders }, "png"), InputError);
});

Deno.test("a caller's bad students or rule are refused at once", () => {
  const cases = [
    [undefined, {}, "a list of students"],
    [[null], {}, "at index 0"],
    [[{ ...ADA, name: "" }], {}, "an empty name"],
    [[{ ...ADA, name: "\ud800" }], {}, "well-formed"],
    [[{ name: "bo" }], {}, "an array of scores"],
    [[{ name: "bo", scores: [] }], {}, "0 subjects"],
    [[ADA, { name: "bo", scores: [1] }], {}, "3, as for the others"],
    ...[NaN, -1e15, "5", Infinity, 1e15].map((score) => [
      [{ name: "bo", scores: [score] }],
      {},
      'for "bo"',
    ]),
    [[ADA], { margin: -1 }, "the margin -1"],
    [[ADA], { margin: [1, 2] }, "2 margins"],
    [[ADA], { totalMargin: "all" }, 'the margin "all"'],
    [[ADA], { within: "room" }, "a function"],
    [[ADA], { within: () => undefined }, "the class undefined"],
    [[ADA], { across: "room" }, "a function"],
    [[ADA], { across: () => undefined }, "the side undefined"],
    [[ADA], "10", "an object of options"],
    [[ADA], { for: "ad" }, 'no student named "ad"'],
  ];
  for (const [students, options, message] of cases) {
    assertThrows(() => findRivals(students, options), InputError, message);
    assertThrows(() => countRivals(students, options), InputError, message);
    assertThrows(() => matchRivals(students, options), InputError, message);
    assertThrows(
      () => nearestRivals(students, 1, options),
      InputError,
      message,
    );
  }
  for (const count of [0, 1.5, "2", undefined]) {
    assertThrows(() => nearestRivals([ADA], count), InputError, "from 1 up");
  }
});

Deno.test("a reader refuses what is not bytes, and lets go of its stream", async () => {
  for (const read of [readIsland, readStudents]) {
    await assertRejects(() => read(["3\n"]), InputError, "Uint8Array");
    await assertRejects(() => read(undefined), InputError, "Uint8Array");
    let isCancelled = false;
    const endless = new ReadableStream({
      pull: (stream) => stream.enqueue(new TextEncoder().encode("x\n")),
      cancel: () => void (isCancelled = true),
    });
    const { line } = await assertRejects(() => read(endless), InputError);
    assertEquals([line, isCancelled], [1, true]);
  }
});

Deno.test("a function of the library may be handed to map", () => {
  assertEquals([[ADA], [ADA, ADA]].map(countRivals), [0, 1]);
});
