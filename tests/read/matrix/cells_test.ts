/** Similarities, codes for missing cells and a square's halves, in each format. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { linesOf, nexus, phylip } from "../../support/files.ts";
import { labelled } from "../../support/matrices.ts";
import { islandIn, reading } from "../../support/matrix_file.ts";
import { assertFails, island, printed } from "../../support/process.ts";
import { times } from "../../support/random.ts";

const ABC = [..."abc"];
const triple = (ab, ac, bc) => [[0, ab, ac], [ab, 0, bc], [ac, bc, 0]];
const csv = (cells, names = ABC) =>
  linesOf([["", ...names], ...labelled(cells, names)], ",");
const squares = (cells) => [
  csv(cells),
  phylip(cells, "square", ABC),
  nexus(cells, "square", ABC),
];
const pairs = (cells) =>
  linesOf(
    cells.flatMap((row, a) => row.map((cell, b) => [ABC[a], ABC[b], cell])),
    "\t",
  );

async function assertGives(texts, options, distances, note = "") {
  for (const text of texts) {
    const { result, said } = await reading(text, options);
    assertEquals([text, result], [text, [ABC, distances]], said);
    assertStringIncludes(said, note);
  }
}

Deno.test("percent signs are read under a similarity of 100, which a refusal gives", async () => {
  const cells = triple(5, 20, 19).map((row) =>
    row.map((cell) => `${100 - cell}%`)
  );
  const texts = [
    ...squares(cells),
    pairs(cells),
    linesOf(cells, ";"),
    csv(cells).replaceAll("%", " %"),
  ];
  for (const text of texts) {
    assertEquals(
      (await reading(text, { similarity: 100 })).result[1],
      triple(5, 20, 19),
      text,
    );
    assertStringIncludes((await reading(text)).said, "similarity: 100 reads");
  }
});

Deno.test("-1 is missing among identities, and a correlation among correlations", async () => {
  const cells = [[100, 95, -1], [95, 100, 80], [-1, 80, 100]];
  const options = { similarity: 100, missing: 25 };
  await assertGives(
    [...squares(cells), pairs(cells)],
    options,
    triple(5, 25, 20),
  );
  const { said } = await reading(csv(cells), { similarity: 100 });
  assertStringIncludes(said, 'a missing distance ("-1")');
  const opposed = csv([[1, 0, -1], [0, 1, 0], [-1, 0, 1]]);
  await assertGives([opposed], { similarity: 1 }, triple(1, 2, 1));
});

Deno.test("a 0 among identities is missing, and more codes can be given", async () => {
  const holed = (code) => [[100, 85, code], [85, 100, 90], [code, 90, 100]];
  const options = { similarity: 100, missing: 20 };
  const { said } = await reading("3\na\nb 85\nc 0.00 90\n", options);
  assertStringIncludes(said, "gave 1 missing cell the distance 20");
  for (
    const [code, absent] of [["0.00", "0"], ["N.D.", ["-99", "n.d."]], [
      -99,
      "x,-99",
    ]]
  ) {
    const texts = [...squares(holed(code)), pairs(holed(code))];
    await assertGives(texts, { ...options, absent }, triple(15, 20, 10));
  }
  const unrelated = "a\nb,n.d.\nc,n.d.,90\n";
  await assertGives(
    [unrelated],
    { ...options, absent: "n.d." },
    triple(20, 20, 10),
  );
  const oneWay = pairs(holed(80)).replace("80", "0");
  await assertGives([oneWay], { ...options, absent: "0" }, triple(15, 20, 10));
  const distances = squares(triple(3, 0, 5));
  await assertGives(distances, { absent: "0", missing: 4 }, triple(3, 4, 5));
});

Deno.test("a code does not hide a wrong diagonal", async () => {
  const cells = [[1, 3, 4], [3, 1, 5], [4, 5, 1]];
  const { said } = await reading(csv(cells), { absent: "1", missing: 2 });
  assertStringIncludes(said, "the diagonal must be 0");
});

Deno.test("whole numbers must fit exactly, whatever the ignored half holds", async () => {
  const far = 1e12;
  const cells = [[0, 0.5, 0.5], [far, 0, 0.5], [far, 2 * far + 1, 0]];
  for (const text of squares(cells)) {
    const { said } = await reading(text, { halves: "lower", method: "exact" });
    assertStringIncludes(said, "No tree fits");
  }
});

Deno.test("a missing cell takes its mirror before it is filled or dropped", async () => {
  for (
    const cells of [[[0, 1, "NA"], [1, 0, 5], [5, 5, 0]], [
      [0, 1, 5],
      [1, 0, 5],
      ["NA", 5, 0],
    ]]
  ) {
    for (const missing of [9, "drop"]) {
      await assertGives(squares(cells), { missing }, triple(1, 5, 5), "mirror");
    }
  }
});

Deno.test("a filled or mirrored fraction is not held to whole numbers' exactness", async () => {
  const whole = [[0, 1, 1, 1], [1, 0, "NA", 1], [1, "NA", 0, 1], [1, 1, 1, 0]];
  const halfKnown = whole.with(2, [1, 0.1, 0, 1]);
  for (const cells of [whole, halfKnown]) {
    const text = csv(cells, [..."abcd"]);
    const { borders } = await islandIn(text, { missing: 0.1 });
    assertEquals(borders.map(({ toll }) => toll), [0.5, 0.45, 0.05, 0.05, 0.5]);
  }
});

Deno.test("one half counts, whatever the other holds", async () => {
  for (const other of [0.001, "***", "<0.001", -7, "NA"]) {
    const lower = triple(3, 4, 5).map((row, a) =>
      row.map((cell, b) => b > a ? other : cell)
    );
    const upper = lower.map((row, a) => row.map((_, b) => lower[b][a]));
    const bare = (cells) => linesOf(labelled(cells, ABC), "\t");
    await assertGives(
      [...squares(lower), bare(lower)],
      { halves: "lower" },
      triple(3, 4, 5),
    );
    await assertGives(
      [...squares(upper), bare(upper)],
      { halves: "upper" },
      triple(3, 4, 5),
    );
  }
  const triangle = "3\na\nb 3\nc 4 5\n";
  await assertGives([triangle], { halves: "lower" }, triple(3, 4, 5));
  const refusal = async (text) =>
    (await reading(text, { halves: "upper" })).said;
  assertStringIncludes(await refusal(triangle), "only the lower triangle");
  assertStringIncludes(
    await refusal(",a,b,c\na,0,,\nb,3,0,\nc,4,5,0\n"),
    "only the lower triangle",
  );
  assertStringIncludes(await refusal(pairs(triple(3, 4, 5))), 'halves: "mean"');
});

Deno.test("the mean serves a square and a list, but only of two directions", async () => {
  const cells = [[0, 0.1, 4], [0.2, 0, 9], ["NA", 1, 0]];
  const texts = [...squares(cells), pairs(cells)];
  for (const text of texts) {
    const { clusters } = await islandIn(text, {
      halves: "mean",
      method: "nj",
      clusters: 0.15,
    });
    assertEquals(clusters, [1, 1, 2]);
  }
  const far = [[0, 2, 4], [4, 0, 9], ["NA", 1, 0]];
  await assertGives(
    [...squares(far), pairs(far)],
    { halves: "mean" },
    triple(3, 4, 5),
  );
  const { said } = await reading(`${pairs(far)}a\tb\t3\n`, { halves: "mean" });
  assertStringIncludes(said, "one distance for each direction");
});

Deno.test("a sample that is excluded may have failed", async () => {
  const cells = [[100, 97, 96, 0], [97, 100, 95, 0], [96, 95, 100, 101], [
    0,
    0,
    101,
    0,
  ]];
  const names = [..."abcd"];
  const texts = [csv(cells, names), phylip(cells, "square", names)];
  await assertGives(texts, { similarity: 100, exclude: "d" }, triple(3, 4, 5));
});

Deno.test("a triangle may start with any number of rows that are all missing", async () => {
  const size = 45;
  const rows = times(
    size,
    (a) => [`g/${a}.fna`, ...times(a, (b) => a === 44 && b === 3 ? 99 : "NA")],
  );
  for (const text of [`${size}\n${linesOf(rows, "\t")}`, linesOf(rows, ",")]) {
    const { result } = await reading(text, { similarity: 100, missing: 25 });
    assertEquals([result[0].length, result[1][44][3], result[1][0][1]], [
      size,
      1,
      25,
    ]);
  }
});

Deno.test("the command offers and takes --halves", async () => {
  const fst = ",A,B,C\nA,-,0.21,0.001\nB,0.02,-,0.001\nC,0.10,0.11,-\n";
  await assertFails(island(fst, "--method", "nj"), 1, "--halves lower");
  assertStringIncludes(
    (await island(fst, "--clusters", "0.05")).err,
    "--halves lower",
  );
  assertEquals(
    await printed(island(fst, "--clusters", "0.05", "--halves", "lower")),
    "sample,cluster\nA,1\nB,1\nC,2\n",
  );
  await assertFails(island(fst, "--halves", "both"), 2, "one of lower");
});

Deno.test("a true minus sign is a minus", async () => {
  const cells = triple("−0.002", 4, 4);
  await assertGives(
    [...squares(cells), pairs(cells)],
    {},
    triple(0, 4, 4),
    "-0.002",
  );
});

Deno.test("a message tells two long paths apart", async () => {
  const [a, b] = ["one", "two"].map((end) =>
    `/${"folder/".repeat(12)}${end}.fna`
  );
  const { said } = await reading(`${a},${b},1\n${b},${a},2\n`);
  assertEquals(said.match(/\w+(?=\.fna")/g), ["two", "one"]);
});

Deno.test("also where they differ only in the middle", async () => {
  const [a, b] = ["one", "two"].map((run) =>
    `/${"in/".repeat(20)}${run}/${"out/".repeat(20)}a.fna`
  );
  const { said } = await reading(`${a},${b},1\n${b},${a},2\n`);
  assertEquals(said.match(/\/(?:one|two)\//g), ["/two/", "/one/"]);
});
