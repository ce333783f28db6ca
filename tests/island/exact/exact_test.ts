import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  formatIsland,
  InputError,
  readIsland,
  reconstructIsland,
} from "../../../mod.ts";
import {
  bytesOf,
  distancesIn,
  LAYOUTS,
  matrixOf,
  outcome,
} from "../../support/files.ts";
import { readAsPhylip } from "../../support/matrices.ts";
import { statementAnswer } from "../../support/oracles/island.ts";
import { Random } from "../../support/random.ts";
import { binaryTree, everyTree, SHAPES } from "../../support/trees.ts";

function furthest(matrix, island) {
  const printed = distancesIn(island);
  return Math.max(
    ...matrix.map((row, i) =>
      Math.max(...row.map((cell, j) => Math.abs(cell - printed[i][j])))
    ),
  );
}

Deno.test("every tree of 3 to 7 leaves gets the statement's numbering", () => {
  const random = new Random(1);
  const trees = [3, 4, 5, 6, 7].flatMap((size) =>
    everyTree(size, () => random.int(1, 3))
  );
  assertEquals(trees.length, 1 + 3 + 15 + 105 + 945);
  for (const tree of trees) {
    const island = reconstructIsland(matrixOf(tree));
    assertEquals(formatIsland(island), statementAnswer(tree));
  }
});

Deno.test("every shape is rebuilt from every layout", async () => {
  const random = new Random(2);
  for (let round = 0; round < 60; round++) {
    const most = random.pick([1, 100, 1e4, 1e12]);
    const size = random.int(3, 60);
    const toll = () => random.int(1, most);
    const tree = binaryTree(random, size, SHAPES[round % 3], toll);
    for (const layout in LAYOUTS) {
      const island = await readAsPhylip(matrixOf(tree), layout);
      assertEquals(formatIsland(island), statementAnswer(tree));
    }
  }
});

Deno.test("half tolls, zero tolls and crowded countries are trees", async () => {
  const random = new Random(3);
  for (let round = 0; round < 300; round++) {
    const toll = () => random.pick([0, 0, 0.5, 1, 2.5]);
    const tree = binaryTree(random, random.int(3, 14), SHAPES[round % 3], toll);
    const matrix = matrixOf(tree);
    const island = reconstructIsland(matrix);
    assertEquals(distancesIn(island), matrix);
    assert(island.borders.every(({ to, toll }) => toll > 0 || to <= tree.size));
    for (const layout of ["lower", "upper"]) {
      assertEquals(
        (await readAsPhylip(matrix, layout)).borders,
        island.borders,
      );
    }
  }
});

Deno.test("every change to a single cell is refused", () => {
  const random = new Random(4);
  for (const tree of everyTree(5, () => random.int(1, 4))) {
    for (let cell = 0; cell < 25; cell++) {
      for (const change of [-2, -1, 0.5, 1, 2, 100]) {
        const matrix = matrixOf(tree);
        matrix[cell % 5][Math.floor(cell / 5)] += change;
        assertThrows(() => reconstructIsland(matrix), InputError);
      }
    }
  }
});

Deno.test("distances rounded to 6 places pass a tolerance of 1e-5", async () => {
  const random = new Random(6);
  const tolls = [
    () => random.next(),
    () => random.next() * 10 ** -random.int(0, 7),
    () => random.pick([0, 0, 0, random.next()]),
  ];
  for (const [index, toll] of tolls.entries()) {
    for (const shape of SHAPES) {
      const size = shape === SHAPES[index] ? 500 : 60;
      const matrix = matrixOf(binaryTree(random, size, shape, toll))
        .map((row) => row.map((cell) => Number(cell.toFixed(6))));
      for (const layout of ["square", "lower", "upper"]) {
        const island = await readAsPhylip(matrix, layout, { tolerance: 1e-5 });
        assert(furthest(matrix, island) <= 1e-5);
      }
    }
  }
});

Deno.test("whatever passes a tolerance has every cell within it", async () => {
  const random = new Random(7);
  let passes = 0;
  for (let round = 0; round < 900; round++) {
    const size = random.int(4, 12);
    const toll = () => random.next() * random.pick([0, 1, 10]);
    const matrix = matrixOf(binaryTree(random, size, SHAPES[round % 3], toll));
    const noise = random.next();
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) {
        matrix[j][i] = matrix[i][j] += noise * random.next();
      }
    }
    const layout = random.pick(["square", "lower", "upper"]);
    const result = await outcome(
      readAsPhylip(matrix, layout, { tolerance: 1 }),
    );
    if (result instanceof Error) continue;
    assert(furthest(matrix, result) <= 1 + 1e-9);
    passes++;
  }
  assert(passes > 200 && passes < 850);
});

Deno.test("under a tolerance, both halves of a square must be within it", () => {
  const random = new Random(9);
  let passes = 0;
  for (let round = 0; round < 3000; round++) {
    const tree = binaryTree(random, 5, "random", () => random.int(1, 4));
    const matrix = matrixOf(tree).map((row, i) =>
      row.map((cell, j) => i === j ? 0 : cell + random.int(0, 2))
    );
    try {
      const island = reconstructIsland(matrix, { tolerance: 2 });
      assert(furthest(matrix, island) <= 2);
      passes++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  assert(passes > 300);
});

Deno.test("decimals may miss by 1e-9 of the largest distance, whole numbers by nothing", async () => {
  const quartet = (unit, miss) =>
    [[0, 2, 10, 10], [2, 0, 10, 10], [10, 10, 0, 2], [10, 10, 2, 0]].map((
      row,
      i,
    ) => row.map((cell, j) => cell * unit + (i * j === 3 ? miss : 0)));
  for (const layout of ["square", "lower", "upper"]) {
    const passes = async (matrix, tolerance) =>
      !(await outcome(readAsPhylip(matrix, layout, { tolerance })) instanceof
        Error);
    assert(await passes(quartet(0.1, 0.9e-9)));
    assert(!await passes(quartet(0.1, 1.1e-9)));
    assert(await passes(quartet(1e13, 0)));
    assert(!await passes(quartet(1e13, 1)));
    assert(await passes(quartet(100, 2), 2));
    assert(!await passes(quartet(100, 3), 2));
  }
});

Deno.test("decimals allow noise from any row, unless their sample is left out", async () => {
  // The first four samples miss a tree by 1. Only the fifth has decimals.
  const matrix = [
    [0, 2e9, 1e10, 1e10, 1e10],
    [2e9, 0, 1e10, 1e10 + 1, 1e10],
    [1e10, 1e10, 0, 2e9, 4e9],
    [1e10, 1e10 + 1, 2e9, 0, 4e9 + 0.5],
    [1e10, 1e10, 4e9, 4e9 + 0.5, 0],
  ];
  const reversed = matrix.map((row) => row.toReversed()).reverse();
  for (const layout of ["square", "lower", "upper"]) {
    for (const [cells, exclude] of [[matrix, "t5"], [reversed, "t1"]]) {
      assert(furthest(cells, await readAsPhylip(cells, layout)) <= 10);
      const refused = await outcome(readAsPhylip(cells, layout, { exclude }));
      assert(refused.message?.includes("No tree fits"), layout);
    }
  }
});

Deno.test("a refusal spells a missing cell only as that cell was written", async () => {
  const cases = [
    ["NA 0 ? 3", { exclude: "a" }, 'no distance between "c" and "b"'],
    ["1 0 ? 3", { exclude: "a" }, '("?") in column "c"'],
    ["-1 0 NA 3", {}, '("-1") in column "a"'],
    ["NA 0 -1 3", {}, '("NA") in column "a"'],
  ];
  for (const [row, options, wanted] of cases) {
    const text = `4\na 0 1 1 1\nb ${row}\nc 1 2 0 3\nd 1 3 3 0\n`;
    const { message } = await outcome(
      readIsland(bytesOf(text), { method: "nj", ...options }),
    );
    assert(message.includes(wanted), message);
  }
});

Deno.test("lengths carry no float litter", () => {
  const random = new Random(8);
  for (const shape of SHAPES) {
    const tree = binaryTree(random, 40, shape, () => random.int(1, 999) / 1000);
    const island = reconstructIsland(matrixOf(tree));
    assertEquals(formatIsland(island), statementAnswer(tree));
  }
});

Deno.test("in a lower triangle, a large distance that comes late excuses early noise", async () => {
  const rows = "a\nb 0.2\nc 1 1\nd 1 1.0000001 0.2\n";
  const passes = async (text, tolerance) =>
    !(await outcome(readIsland(bytesOf(text), { tolerance })) instanceof Error);
  assert(!await passes(`4\n${rows}`));
  assert(await passes(`5\n${rows}e 999 999 999 999\n`));
  assert(!await passes(`5\n${rows}e 999 999 999 999\n`, 0));
  assert(await passes(`4\n${rows.replace("1.0000001", "1")}`, 0));
});

Deno.test("the smallest distances keep their lengths", async () => {
  const text = "3\n0 3e-305 4e-305\n3e-305 0 5e-305\n4e-305 5e-305 0\n";
  for (const method of ["exact", "nj", "bme"]) {
    const island = await readIsland(bytesOf(text), { method });
    assertEquals(
      formatIsland(island, "newick"),
      "(1:1e-305,2:2e-305,3:3e-305);\n",
    );
  }
});

Deno.test("a refusal requires of a cell only what its quartet proves", async () => {
  const refusalOf = async (text) =>
    (await outcome(readIsland(bytesOf(text)))).message;
  const withLastRow = (row) => `4\na\nb 3\nc 7 8\nd ${row}\n`;
  for (const cell of [1, 5, 9, 13]) {
    assertEquals(await refusalOf(withLastRow(`8 9 ${cell}`)), undefined);
  }
  const cases = [
    [
      withLastRow("8 9 15"),
      "= 15, but the other cells so far require at most 13.",
    ],
    [withLastRow("8 8.5 5"), "= 8.5, but the other cells so far require 9."],
    [
      "4\n0 3 7 8\n3 0 6 9\n7 6 0 5\n8 9 5 0\n",
      "= 5, which conflicts with the other cells so far.",
    ],
  ];
  for (const [text, wanted] of cases) {
    const message = await refusalOf(text);
    assert(message.includes(wanted), message);
  }
});
