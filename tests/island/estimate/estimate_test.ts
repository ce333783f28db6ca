import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { swapToBalance } from "../../../lib/island/estimate/balanced_swaps.ts";
import { joinNeighbours } from "../../../lib/island/estimate/neighbour_joining.ts";
import { Triangle } from "../../../lib/island/estimate/triangle.ts";
import {
  formatIsland,
  InputError,
  readIsland,
  reconstructIsland,
} from "../../../mod.ts";
import {
  balancedLength,
  cubicJoining,
  swapsOf,
} from "../../support/oracles/estimate.ts";
import {
  bytesOf,
  distancesIn,
  LAYOUTS,
  matrixOf,
  phylip,
} from "../../support/files.ts";
import { Random, times } from "../../support/random.ts";
import { binaryTree, SHAPES } from "../../support/trees.ts";

const METHODS = ["nj", "bme"];

function symmetric(size, cell) {
  const lower = times(size, (i) => times(i, (j) => cell(i, j)));
  return times(
    size,
    (i) => times(size, (j) => lower[i][j] ?? lower[j][i] ?? 0),
  );
}

/** From nearly a tree to nothing like one, with no two sums tied. */
function someMatrix(random, size) {
  const tree = matrixOf(binaryTree(random, size, random.pick(SHAPES)));
  const noise = random.pick([1, 50, 1e4]);
  const power = random.pick([1, 6]);
  return symmetric(size, (i, j) => tree[i][j] + noise * random.next() ** power);
}

const missesOf = (a, b) =>
  a.flatMap((row, i) => row.map((cell, j) => Math.abs(cell - b[i][j])));

function assertNear(a, b) {
  assert(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);
}

Deno.test("nj gives the cubic method's tree, with or without the triangle inequality", () => {
  const random = new Random(1);
  let negatives = 0;
  for (let round = 0; round < 300; round++) {
    const matrix = someMatrix(random, random.int(3, round % 10 ? 16 : 70));
    const { size, edges } = cubicJoining(matrix);
    const clamped = edges.map(([a, b, length]) => [a, b, Math.max(0, length)]);
    const island = reconstructIsland(matrix, { method: "nj" });
    assertNear(
      Math.max(
        ...missesOf(distancesIn(island), matrixOf({ size, edges: clamped })),
      ),
      0,
    );
    assertEquals(
      island.fit.negativeLengths,
      edges.filter(([, , length]) => length < 0).length,
    );
    negatives += island.fit.negativeLengths;
  }
  assert(negatives > 100);
});

Deno.test("bme leaves no swap that would shorten the tree, and its lengths add up", () => {
  const random = new Random(2);
  let improved = 0;
  for (let round = 0; round < 120; round++) {
    const size = random.int(4, 32);
    const matrix = someMatrix(random, size);
    const triangle = new Triangle(size);
    triangle.cells = Float64Array.from(matrix.flatMap(LAYOUTS.upper));
    const joined = joinNeighbours(triangle, 1e4);
    const [before, after] = [joined, swapToBalance(joined, triangle, 1e4)].map((
      { parent, length },
    ) => ({
      size,
      edges: [...parent].map((above, node) => [node, above, length[node]])
        .filter(([, above]) => above >= 0),
    }));
    const total = balancedLength(after, matrix);
    assertNear(
      after.edges.reduce((sum, [, , length]) => sum + length, 0),
      total,
    );
    for (const other of [before, ...swapsOf(after)]) {
      assert(total < balancedLength(other, matrix) + 1e-6);
    }
    improved += total < balancedLength(before, matrix) - 1e-6;
  }
  assert(improved > 20);
});

Deno.test("distances that fit a tree give that tree, in every layout", async () => {
  const random = new Random(3);
  for (let round = 0; round < 120; round++) {
    const unit = random.pick([1, 1000]);
    const toll = () => random.pick([0, 1, random.int(1, 999)]) / unit;
    const matrix = matrixOf(
      binaryTree(random, random.int(3, 30), SHAPES[round % 3], toll),
    );
    const text = phylip(matrix, Object.keys(LAYOUTS)[round % 5]);
    for (const method of METHODS) {
      const { borders, fit } = await readIsland(bytesOf(text), { method });
      assertEquals(borders, reconstructIsland(matrix).borders);
      assertEquals([fit.largestMiss, fit.negativeLengths], [0, 0]);
    }
  }
});

Deno.test("the report of fit is that of the printed tree", () => {
  const random = new Random(4);
  for (let round = 0; round < 100; round++) {
    const size = random.int(4, 30);
    const matrix = someMatrix(random, size);
    const method = METHODS[round % 2];
    const island = reconstructIsland(matrix, { method });
    const { rmsMiss, largestMiss, largestMissBetween: [a, b] } = island.fit;
    const misses = missesOf(matrix, distancesIn(island));
    assertNear(rmsMiss, Math.hypot(...misses) / Math.sqrt(size * (size - 1)));
    assertNear(largestMiss, Math.max(...misses));
    assertNear(largestMiss, misses[(a - 1) * size + b - 1]);
    assertEquals(
      reconstructIsland(matrix, { method, tolerance: largestMiss }),
      island,
    );
    const tight = { method, tolerance: 0.99 * largestMiss };
    assertThrows(
      () => reconstructIsland(matrix, tight),
      InputError,
      `between ${a} and ${b}`,
    );
  }
});

Deno.test("two samples, identical samples and equal distances are ordinary", () => {
  for (const method of METHODS) {
    const newick = (size, cell) =>
      formatIsland(reconstructIsland(symmetric(size, () => cell), { method }));
    assertEquals(newick(2, 3), "(1:1.5,2:1.5);\n");
    assertEquals(newick(4, 0), "(1:0,2:0,3:0,4:0);\n");
    assertEquals(newick(5, 0.2), "(1:0.1,2:0.1,3:0.1,4:0.1,5:0.1);\n");
  }
});

Deno.test("halves within 1% of the largest distance are averaged, and others refused", async () => {
  const read = (cell) =>
    readIsland(bytesOf(`3\na 0 50 100\nb ${cell} 0 80\nc 100 80 0\n`), {
      method: "nj",
    });
  const island = await read(51);
  assertEquals([distancesIn(island)[0][1], island.fit.largestAsymmetry], [
    50.5,
    1,
  ]);
  await assertRejects(
    () => read(51.1),
    InputError,
    'line 3: found d("b","a") = 51.1 and d("a","b") = 50',
  );
  await assertRejects(() => read("NA"), InputError, 'in column "a" of row "b"');
});

Deno.test("the refusal of an asymmetric square gives a way on, and says what it quotes", async () => {
  const fst = "3\nA 0 0.21 0.001\nB 0.02 0 0.001\nC 0.10 0.11 0\n";
  const ani = "3\nA 100 90 80\nB 95 100 80\nC 80 80 100\n";
  for (const method of ["exact", "nj"]) {
    const refusalOf = (text, similarity) =>
      assertRejects(
        () => readIsland(bytesOf(text), { method, similarity }),
        InputError,
        'halves: "lower"',
      );
    assert(!(await refusalOf(fst)).message.includes("similarit"));
    const { message } = await refusalOf(ani, 100);
    assert(message.includes('d("B","A") = 5'), message);
    assert(message.includes("distances: 100 less each similarity"), message);
  }
});
