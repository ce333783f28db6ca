import { assertEquals, assertStringIncludes } from "@std/assert";
import { distancesIn, linesOf, matrixOf } from "../../support/files.ts";
import { islandIn, reading } from "../../support/matrix_file.ts";
import { assertFails, island } from "../../support/process.ts";
import { assertReads, assertRefuses } from "../../support/matrices.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const TRIPLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
const PAIRS = "a\tb\t3\na\tc\t4\nb\tc\t5\n";
const read = (text, options) => islandIn(text, options);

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

const ABC = [..."abc"];
const withHeader = (header, ...rows) => [header, ...rows, ""].join("\n");

Deno.test("counts beside small fractions are not taken on their heading's word", async () => {
  for (const heading of ["n_snps", "SNPs used", "length"]) {
    const text = withHeader(
      `pop1,pop2,${heading},fst`,
      "a,b,120,0.25",
      "a,c,100,0.375",
      "b,c,104,0.5",
    );
    const { result, said } = await reading(text.replace("0.5", "0.125"));
    assertEquals(result, undefined);
    assertStringIncludes(said, 'with column: "fst" or');
    assertEquals((await reading(text, { column: "fst" })).result[1][0], [
      0,
      0.25,
      0.375,
    ]);
  }
  const covered = withHeader(
    "x,y,snps,covered",
    "a,b,3,0.98",
    "a,c,4,0.97",
    "b,c,5,0.99",
  );
  assertEquals((await reading(covered)).result, [ABC, TRIPLE]);
});

Deno.test("of several columns of words, the names are the two that share some", async () => {
  const options = { similarity: 10, missing: 6 };
  const header = "q,q_md5,m,m_md5,jaccard";
  const shared = withHeader(
    header,
    "a,a1,b,b2,7",
    "b,b2,c,c3,5",
    "c,c3,a,a1,6",
  );
  assertEquals((await reading(shared, options)).result, [ABC, TRIPLE]);
  assertStringIncludes(
    (await reading(shared, options)).said,
    'give name: "q_md5,m_md5"',
  );
  const oneQuery = withHeader(header, "a,a1,b,b2,7", "a,a1,c,c3,6");
  const { result, said } = await reading(oneQuery, options);
  assertEquals(result[0], ABC);
  assertStringIncludes(said, 'name: "q,m"');
  const withRun = withHeader("run,x,y,d", "r1,a,b,3", "r1,a,c,4", "r1,b,c,5");
  assertEquals((await reading(withRun)).result, [ABC, TRIPLE]);
  const typed = withHeader(
    "x,y,dist,st1,st2",
    "a,b,3,ST1,ST1",
    "a,c,4,ST1,ST1",
  );
  assertEquals((await reading(typed, { missing: 5 })).result, [ABC, TRIPLE]);
});

Deno.test("columns are named by heading or by place", async () => {
  const rows = ["1,x,a,y,b,3,30", "2,x,a,z,c,4,40", "3,y,b,z,c,5,50"];
  const headed = withHeader("n,p,q,r,s,d,d", ...rows);
  for (
    const [text, name] of [[headed, "Q,s"], [headed, ["#3", "s"]], [
      rows.join("\n"),
      "#3,#5",
    ]]
  ) {
    assertEquals((await reading(text, { name, column: "#6" })).result, [
      ABC,
      TRIPLE,
    ]);
  }
  const refusals = [
    [{ name: "q,s" }, 'column: "#6"'],
    [{ name: "q,s", column: "d" }, 'more than one column headed "d"'],
    [{ name: "q,#9" }, "a place from #1 to #7"],
    [{ name: "q,#3" }, "one column named twice"],
    [{ name: "q,s", column: "q" }, "one column named twice"],
  ];
  for (const [options, message] of refusals) {
    assertStringIncludes((await reading(headed, options)).said, message);
  }
  await assertFails(island(headed, "--name", "q"), 2, "wanted two");
  await assertFails(
    island(headed, "--name", "q,s", "--input", "phylip"),
    2,
    "list of pairs",
  );
});

Deno.test("a list that may hold similarities says how to read it so", async () => {
  const jaccard = withHeader("a,b,jaccard", "A,B,0.9", "A,C,0.1", "B,C,0.12");
  assertStringIncludes((await reading(jaccard)).said, "give similarity: 1");
  const { said } = await reading(jaccard.replace("jaccard", "jaccard_dist"));
  assertEquals(said.includes("similarity"), false);
  const fastAni = "a\tb\t76.3\t98\t1679\nb\ta\t76.9\t84\t1369\n";
  await assertFails(
    island(fastAni, "--input", "pairs", "--method", "nj"),
    1,
    "--similarity 100",
  );
  await assertFails(island(fastAni, "--method", "nj"), 1, '--column "#3"');
});

Deno.test("among several columns, one of identities is refused as such", async () => {
  const text = withHeader(
    "Ref,Query,ANI,AF_ref,AF_query",
    "a,b,97,80,81",
    "a,c,96,70,71",
    "b,c,95,60,61",
  );
  assertStringIncludes((await reading(text)).said, "similarity: 100");
  assertEquals((await reading(text, { similarity: 100 })).result, [
    ABC,
    TRIPLE,
  ]);
});

Deno.test("the first pair may leave its last cell empty", async () => {
  const noted = withHeader("x,y,dist,note", "a,b,3,", "a,c,4,new", "b,c,5,");
  assertEquals((await reading(noted)).result, [ABC, TRIPLE]);
  const gap = withHeader("x,y,n,dist", "a,b,9,", "a,c,8,4", "b,c,7,5");
  assertEquals((await reading(gap, { missing: 3 })).result, [ABC, TRIPLE]);
});

Deno.test("two leading columns of whole numbers give way to likelier names", async () => {
  const dated = ["1,2020,a,b,3", "2,2020,a,c,4", "3,2021,b,c,5"];
  const runs = withHeader("run,year,x,y,dist", ...dated);
  assertEquals((await reading(runs)).result, [ABC, TRIPLE]);
  const typed = ["1,2,ST1,ST1,3", "1,3,ST1,ST2,4", "2,3,ST1,ST2,5"];
  const ids = withHeader("x,y,st1,st2,dist", ...typed);
  assertEquals((await reading(ids)).result, [[..."123"], TRIPLE]);
});

Deno.test("a padded triangle with a fault is no list of numbered pairs", async () => {
  const { result, said } = await reading(",0,5,\n,0,5,2\n,-,0,7\n,-,-,\n");
  assertEquals(result, undefined);
  assertStringIncludes(said, "an extra row");
});

Deno.test("a repeated line does not move the mean of two similarities", async () => {
  const [there, back] = ["a,b,90\n", "b,a,92\n"];
  const options = { similarity: 100 };
  for (const rest of [there + back, back + there, back + there + back + back]) {
    const { result } = await reading(there + rest, options);
    assertEquals(result[1], [[0, 9], [9, 0]]);
  }
  const { said } = await reading(`${there}${back}a,b,80\n`, options);
  assertStringIncludes(said, 'line 3: found a third value, 80, between "a"');
});

Deno.test("a faulty first pair is never taken for a header in silence", async () => {
  const rest = "a,b,3\na,c,4\nb,c,5\n";
  const saidOf = async (top) => (await reading(`${top}\n${rest}`)).said;
  assertStringIncludes(await saidOf("a,c,oops"), 'line 1: found "oops"');
  for (const top of ["a,z,oops", "z,a,oops"]) {
    assertStringIncludes(await saidOf(top), 'line 1 for a header, though "a"');
  }
  assertEquals(await saidOf("from,to,distance"), "");
});
