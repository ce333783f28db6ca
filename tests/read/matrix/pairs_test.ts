import { assertEquals, assertStringIncludes } from "@std/assert";
import { distancesIn, linesOf, matrixOf } from "../../support/files.ts";
import { islandIn, offersIn, reading } from "../../support/matrix_file.ts";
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
  await assertRefuses(read, [[wide, 'column: "#3" or column: "#4"']]);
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

const tabbed = (...lines) => withHeader(...lines).replaceAll(",", "\t");

/** It gives no result, and one of its offers gives the three samples. */
async function assertAsks(text, right, options = {}) {
  const { result, said } = await reading(text, options);
  assertEquals(result, undefined);
  const offered = offersIn(said).map((offer) => JSON.stringify(offer));
  for (const offer of right) {
    assertStringIncludes(offered.join(), JSON.stringify(offer));
  }
  const answered = await reading(text, Object.assign({}, options, ...right));
  assertEquals(answered.result?.[1], TRIPLE, answered.said);
}

Deno.test("known writers' lists are read with no flag for their columns", async () => {
  // Each line has the cells between its two names and around its value.
  const writers = {
    FastANI: [100, undefined, (a, b, x) => [a, b, x, 900, 1000]],
    Mash: [undefined, undefined, (a, b, x) => [a, b, x, 0, "456/1000"]],
    skani: [
      100,
      "Ref_file,Query_file,ANI,Align_fraction_ref,Align_fraction_query,Ref_name,Query_name",
      (a, b, x) => [a, b, x, 80.5, 81.5, "contig_1", "contig_1"],
    ],
    "sourmash search": [
      8,
      "query_name,query_md5,name,md5,similarity,ani",
      (a, b, x) => [a, `f${a}`, b, `f${b}`, x, 0.9],
    ],
    dRep: [
      8,
      "alignment_coverage,ani,querry,querry_length,reference,primary_cluster",
      (a, b, x) => [0.9, x, a, 3000, b, 1],
    ],
    pixy: [
      undefined,
      "pop1,pop2,chromosome,window_pos_1,window_pos_2,avg_wc_fst,no_snps",
      (a, b, x) => [a, b, "chr1", 1, 9000, x, 120],
    ],
    "pyani-plus": [
      8,
      "#Query,Subject,Identity,Query-Cov,Subject-Cov,Hadamard,tANI",
      (a, b, x) => [a, b, x, 0.9, 0.9, 0.8, 0.2],
    ],
    PLINK: [
      8,
      "FID1,IID1,FID2,IID2,RT,EZ,Z0,Z1,Z2,PI_HAT,PHE,DST,PPC,RATIO",
      (a, b, x) => ["f", a, "f", b, "UN", "NA", 1, 0, 0, 0.1, -1, x, 0.5, 2],
    ],
    tn93: [undefined, "ID1,ID2,Distance", (a, b, x) => [a, b, x]],
  };
  for (const [writer, [similarity, header, line]] of Object.entries(writers)) {
    const rows = [["a", "b", 3], ["a", "c", 4], ["b", "c", 5]].map((
      [a, b, x],
    ) => line(a, b, similarity ? similarity - x : x).join());
    const text = header ? tabbed(header, ...rows) : tabbed(...rows);
    const { result, said } = await reading(text, { similarity });
    assertEquals([writer, result, said], [writer, [ABC, TRIPLE], ""]);
    if (similarity) {
      assertStringIncludes((await reading(text)).said, "is a similarity");
    }
  }
});

Deno.test("the distance is the one column whose heading means one", async () => {
  const rows = ["a,b,120,3", "a,c,100,4", "b,c,104,5"];
  for (
    const headings of [
      "no_snps,avg_wc_fst",
      "covered,snps",
      "dist_pvalue,dist",
      "ani,jaccard_distance",
    ]
  ) {
    assertEquals(
      (await reading(withHeader(`p,q,${headings}`, ...rows))).result,
      [ABC, TRIPLE],
    );
  }
  for (const other of ["n_snps", "length", "value", "x"]) {
    await assertAsks(withHeader(`p,q,${other},gst`, ...rows), [{
      column: "gst",
    }]);
    await assertAsks(withHeader(`p,q,${other},gst`, ...rows), [{
      column: "gst",
    }], { input: "pairs" });
  }
  await assertAsks(withHeader("p,q,distance_km,Fst", ...rows), [{
    column: "Fst",
  }]);
});

Deno.test("the names are the first two columns if their headings say so", async () => {
  for (const headings of ["sample1,sample2", "id_1,id_2", "from,to"]) {
    const text = withHeader(
      `${headings},distance,ward1,ward2`,
      "a,b,3,ICU,ER",
      "a,c,4,ER,Onc",
      "b,c,5,ER,ICU",
    );
    assertEquals((await reading(text)).result, [ABC, TRIPLE]);
  }
});

Deno.test("names that are numbers are the two columns before the distance", async () => {
  const rows = ["1,2,3,0.5", "1,3,4,0.5", "2,3,5,0.5"];
  assertEquals((await reading(withHeader("i,j,dist,p", ...rows))).result, [[
    ..."123",
  ], TRIPLE]);
});

Deno.test("any other names are a question", async () => {
  const cases = [
    ["x,y", "run,x,y,d", "r1,a,b,3", "r1,a,c,4", "r1,b,c,5"],
    ["x,y", "x,y,dist,st1,st2", "a,b,3,S,T", "a,c,4,T,U", "b,c,5,T,S"],
    ["x,y", "x,y,st1,st2,dist", "1,2,S,S,3", "1,3,S,T,4", "2,3,S,T,5"],
    ["i,j", "run,i,j,dist", "7,1,2,3", "7,1,3,4", "7,2,3,5"],
  ];
  for (const [name, ...lines] of cases) {
    await assertAsks(withHeader(...lines), [{ name }]);
  }
});

Deno.test("one question gives the names, the column and the similarity", async () => {
  const rows = ["a,a1,b,b2,97,9", "b,b2,c,c3,95,9", "c,c3,a,a1,96,9"];
  await assertAsks(withHeader("q,q_md5,m,m_md5,ani,n", ...rows), [{
    name: "q,m",
    similarity: 100,
  }]);
  await assertAsks(withHeader("q,q_md5,m,m_md5,ani,aai", ...rows), [{
    name: "q,m",
  }, { column: "ani", similarity: 100 }]);
});

Deno.test("a last column may be empty throughout", async () => {
  const text = withHeader(
    "q,m,jaccard,ksize,cosine",
    "a,b,5,21,",
    "a,c,4,21,",
    "b,c,3,21,",
  );
  assertEquals(
    (await reading(text, { column: "jaccard", similarity: 8 })).result,
    [ABC, TRIPLE],
  );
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

Deno.test("a padded triangle with a fault is no list of numbered pairs", async () => {
  const { result, said } = await reading(",0,5,\n,0,5,2\n,-,0,7\n,-,-,\n");
  assertEquals(result, undefined);
  assertEquals(/between|pairs/.test(said), false, said);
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
  for (const top of ["a,c,oops", "a,z,oops", "z,a,oops"]) {
    assertStringIncludes(await saidOf(top), 'line 1: found "oops"');
  }
  assertEquals(
    await saidOf("from,to,distance\ny,z,oops"),
    'line 2: found "oops", wanted a distance',
  );
  assertEquals(await saidOf("from,to,distance"), "");
  assertEquals(await saidOf("a,b,distance"), "");
  const { result } = await reading(`y,z,\na,z,\n${rest}`, { missing: 9 });
  assertEquals(result[0], [..."yzabc"]);
});

Deno.test("the 0 that pandas writes above its values is a heading", async () => {
  const rows = ["a,b,3", "a,c,4", "b,c,5"];
  for (
    const text of [
      withHeader(",,0", ...rows),
      withHeader("from,to,0", ...rows),
      withHeader(",level_0,level_1,0", ...rows.map((row, k) => `${k},${row}`)),
    ]
  ) assertEquals((await reading(text, { missing: 9 })).result, [ABC, TRIPLE]);
});

Deno.test("correlation and kinship are similarities", async () => {
  for (const heading of ["correlation", "KINSHIP", "relatedness"]) {
    const text = withHeader(`x,y,${heading}`, "a,b,0.5", "a,c,0.1", "b,c,0.2");
    assertStringIncludes((await reading(text)).said, "is a similarity");
  }
});

Deno.test("a last column of words leaves a list of numbered pairs a list", async () => {
  const text = withHeader("i,j,dist,note", "1,2,3,x", "1,3,4,y", "2,3,5,z");
  assertEquals((await reading(text)).result, [[..."123"], TRIPLE]);
});

Deno.test("a long number is one value, in the first lines and in the last", async () => {
  const random = new Random(2);
  const digits = () =>
    Array.from({ length: 20 }, () => random.int(0, 9)).join("");
  const pairs = Array.from(
    { length: 9000 },
    (_, k) => [`a${k}`, `b${k}`, `0.${digits()}`],
  );
  const lines = [...pairs, ...pairs.map(([a, b, cell]) => [b, a, cell])];
  const { code, err } = await island(
    lines.join("\n"),
    "--clusters=1",
    "--missing=2",
  );
  assertEquals(code, 0, err);
  assertStringIncludes(err, "9000 clusters");
});
