import { assert, assertEquals, assertRejects } from "@std/assert";
import { InputError, readIsland } from "../../../mod.ts";
import {
  bytesOf,
  distancesIn,
  matrixOf,
  outcome,
} from "../../support/files.ts";
import { readAsPhylip } from "../../support/matrices.ts";
import { isTreeMetric } from "../../support/oracles/island.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

/** Checks a proof as its reader would: the cells, the sums and the miss. */
function checkProof(message, matrix, tolerance = 0) {
  const sides = message.split("\n").filter((line) => line.startsWith("  d("))
    .map((line) => {
      const cells = [...line.matchAll(/d\("t(\d+)","t(\d+)"\)/g)]
        .map(([, a, b]) => matrix[a - 1][b - 1]);
      const sum = cells.reduce((a, b) => a + b);
      const working = cells.length > 1 ? ` = ${cells.join(" + ")}` : "";
      assert(line.endsWith(`${working} = ${sum}`), message);
      return sum;
    });
  const isTriangle = message.includes("triangle inequality");
  assertEquals(sides.length, isTriangle ? 2 : 3, message);
  if (!isTriangle) sides.sort((a, b) => b - a);
  assert(sides[0] - sides[1] > (isTriangle ? 3 : 4) * tolerance, message);
  assert(message.includes(` by ${sides[0] - sides[1]}.`), message);
}

Deno.test("a symmetric matrix is refused, with a proof, just when no tree fits", async () => {
  const random = new Random(5);
  let refusals = 0;
  for (let round = 0; round < 700; round++) {
    const size = random.int(3, 8);
    const toll = () => random.int(0, 4);
    const matrix = matrixOf(binaryTree(random, size, "random", toll));
    for (let changes = random.int(1, 3); changes > 0; changes--) {
      const [i, j] = random.shuffled(matrix.keys());
      matrix[i][j] = matrix[j][i] = Math.abs(matrix[i][j] + random.int(-4, 4));
    }
    for (const layout of ["square", "lower", "upper"]) {
      const result = await outcome(readAsPhylip(matrix, layout));
      assertEquals(result instanceof Error, !isTreeMetric(matrix));
      if (result instanceof Error) {
        checkProof(result.message, matrix);
        refusals++;
      } else assertEquals(distancesIn(result), matrix);
    }
  }
  assert(refusals > 500 && refusals < 1800);
});

Deno.test("under a tolerance, each cell quoted is the file's, and each proof beats it", async () => {
  const random = new Random(6);
  let [proofs, doubts] = [0, 0];
  for (let round = 0; round < 2500; round++) {
    const size = random.int(3, 8);
    const unit = random.pick([1, 0.25]);
    const matrix = matrixOf(
      binaryTree(random, size, "random", () => unit * random.int(0, 9)),
    );
    for (let changes = random.int(1, 6); changes > 0; changes--) {
      const [i, j] = random.shuffled(matrix.keys());
      matrix[i][j] = matrix[j][i] = Math.abs(
        matrix[i][j] + unit * random.int(-12, 12),
      );
    }
    const tolerance = unit * random.int(1, 2);
    const layout = random.pick(["square", "lower", "upper"]);
    const { message } = await outcome(
      readAsPhylip(matrix, layout, { tolerance }),
    );
    if (message === undefined) continue;
    for (
      const [, a, b, cell] of message.matchAll(
        /(?<!\+ )d\("t(\d)","t(\d)"\) = ([\d.]*\d)/g,
      )
    ) {
      assertEquals(+cell, matrix[a - 1][b - 1], message);
    }
    assert(message.includes('method: "nj"'), message);
    if (message.includes("No tree fits")) {
      checkProof(message, matrix, tolerance);
      proofs++;
    } else {
      assert(message.includes("This pass found no tree"), message);
      doubts++;
    }
  }
  assert(proofs > 200 && doubts > 200);
});

Deno.test("a refusal claims no more than it has shown", async () => {
  const cases = [
    ["3\n0 1 1\n1 0 4\n1 4 0\n", 1, "No tree fits"],
    [
      "6\nA\nB 2\nC 8 11\nD 5 2 14\nE 5 3 11 4\nF 4 1 10 1 0\n",
      2,
      "No tree fits",
    ],
    ["6\nA 3 7 11 5 5\nB 4 7 3 3\nC 6 4 2\nD 5 5\nE 1\nF\n", 1, "No tree fits"],
    ["3\nref\na 1794\nb 1793 0\n", undefined, "rounding"],
  ];
  for (const [text, tolerance, claim] of cases) {
    const run = () => readIsland(bytesOf(text), { tolerance });
    const { message } = await assertRejects(run, InputError, 'method: "nj"');
    assert(!message.includes(claim), message);
  }
});
