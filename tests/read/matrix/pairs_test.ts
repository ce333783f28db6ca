import { assertEquals } from "@std/assert";
import {
  bytesOf,
  distancesIn,
  linesOf,
  matrixOf,
  tableIsland,
} from "../../support/files.ts";
import { assertReads, assertRefuses } from "../../support/matrices.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const TRIPLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
const PAIRS = "a\tb\t3\na\tc\t4\nb\tc\t5\n";
const read = (text, options) => tableIsland(bytesOf(text), options);

Deno.test("pairs come in any order, one way or both, with or without the diagonal", async () => {
  const random = new Random(1);
  for (let round = 0; round < 200; round++) {
    const matrix = matrixOf(binaryTree(random, random.int(3, 9), "random"));
    const [both, diagonal] = [round % 2, round % 3 === 0];
    const prefix = random.pick(["s", "E. coli ", "10"]);
    const rows = matrix.flatMap((row, i) =>
      row.flatMap((cell, j) =>
        i < j || (i === j ? diagonal : both)
          ? [[prefix + i, prefix + j, cell]]
          : []
      )
    );
    const header = random.pick([[], [["from", "to", "distance"]]]);
    const text = linesOf(
      [...header, ...random.shuffled(rows)],
      random.pick("\t,;"),
    );
    const island = await read(text);
    const order = island.labels.map((label) => +label.slice(prefix.length));
    assertEquals(order.length, matrix.length, text);
    assertEquals(
      distancesIn(island),
      order.map((i) => order.map((j) => matrix[i][j])),
      text,
    );
  }
});

Deno.test("pairs are read as mash, R and spreadsheets save them", async () => {
  const texts = [
    PAIRS.replaceAll("\n", "\t1.2e-30\t456/1000\n"),
    '"","Var1","Var2","value"\n"1","a","b",3\n"2","a","c",4\n"3","b","c",5\n',
    `\ufeffSNP counts\r\n\r\n${PAIRS.replaceAll("\n", "\r\n")}`,
    PAIRS.replaceAll("\t", " "),
    "x,y,shared,dist\na,b,9,3\na,c,9,4\nb,c,9,5\n",
  ];
  for (const text of texts) {
    await assertReads(read(text), TRIPLE, ["a", "b", "c"]);
  }
  await assertReads(read("a,b,3", { method: "nj" }), [[0, 3], [3, 0]], [
    "a",
    "b",
  ]);
  const wide = PAIRS.replaceAll("\n", "\t9\n");
  await assertRefuses(read, [[wide, 'input: "pairs"']]);
  await assertReads(read(wide, { input: "pairs" }), TRIPLE, ["a", "b", "c"]);
});

Deno.test("a missing or contradicted pair is refused with both names", () =>
  assertRefuses(read, [
    [`${PAIRS}a\td\t1\nc\td\t2\n`, 'no distance between "b" and "d"'],
    [`${PAIRS}c\ta\t4.5\n`, 'line 4: found both 4 and 4.5 between "c" and "a"'],
    [PAIRS.replace("3", "inf"), 'line 1: found "inf"'],
    [PAIRS.replace("5", "NA"), 'between "b" and "c"'],
    [`${PAIRS}c\tc\t2\n`, "the diagonal must be 0"],
    [`query\tref\tANI\n${PAIRS}`, "similarities"],
  ]));
