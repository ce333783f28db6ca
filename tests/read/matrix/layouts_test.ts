/** Every way to write a matrix gives it back, with ties, twins and any labels. */
import { assertEquals, assertRejects } from "@std/assert";
import { InputError, readIsland } from "../../../mod.ts";
import {
  bytesOf,
  distancesIn,
  LAYOUTS,
  linesOf,
  matrixOf,
  tableIsland,
} from "../../support/files.ts";
import { labelled } from "../../support/matrices.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const ROUNDS = 150;

/** Calls `check` with each of many matrices, as cut to each layout. */
async function forEachLayout(check) {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = new Random(seed);
    const [least, most] = [random.int(0, 1), random.pick([2, 30])];
    const matrix = matrixOf(
      binaryTree(
        random,
        random.int(5, 9),
        "random",
        () => random.int(least, most),
      ),
    );
    const words = matrix.map((_, i) => `t${i}`);
    const numbers = matrix.map((_, i) => `${i + seed % 2}`);
    for (const [layout, cut] of Object.entries(LAYOUTS)) {
      await check({ random, matrix, words, numbers, layout, cut });
    }
  }
}

async function assertGives(read, text, matrix, labels) {
  const island = await read(bytesOf(text));
  assertEquals([text, distancesIn(island), island.labels], [
    text,
    matrix,
    labels,
  ]);
}

Deno.test("below a count, each layout is read with any names or none", () =>
  forEachLayout(async ({ matrix, words, numbers, cut }) => {
    for (const names of [undefined, words, numbers]) {
      const rows = names ? labelled(matrix.map(cut), names) : matrix.map(cut);
      const text = `${matrix.length}\n${linesOf(rows, " ")}`;
      await assertGives(readIsland, text, matrix, names);
    }
  }));

Deno.test("in a table, so is each that has its diagonal or all its labels", () =>
  forEachLayout(async ({ random, matrix, words, numbers, layout, cut }) => {
    const filler = random.pick([undefined, "", "-"]);
    const rows = matrix.map((row, i) =>
      filler === undefined
        ? cut(row, i)
        : row.map((cell, j) =>
          cut([...row.keys()], i).includes(j) ? cell : filler
        )
    );
    const gives = (table, names) =>
      assertGives(tableIsland, linesOf(table, ","), matrix, names);
    for (const names of [words, numbers]) {
      await gives([["id", ...names], ...labelled(rows, names)], names);
    }
    await gives([words, ...rows], words);
    await gives(labelled(rows, words), words);
    if (layout === "lower" || layout === "upper") return;
    await gives(rows);
    await gives(labelled(rows, numbers), numbers);
  }));

Deno.test("with no diagonal, serial numbers on one side are not taken for distances", async () => {
  for (const text of ["1,3,4\n2,5\n3\n", "1,2,3\n3,4\n5\n"]) {
    await assertRejects(
      () => tableIsland(bytesOf(text)),
      InputError,
      "cannot tell",
    );
  }
});
