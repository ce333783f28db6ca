/** Tables of clusters and their figures, through the entry script. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertFails, example, island } from "../support/process.ts";

const run = (input, flags) => island(input, ...flags.split(" "));
const CHAIN = "4\na\nb 2\nc 5 3\nd 20 20 20\n";
const leavesIn = (svg) => svg.match(/(?<=class="leaf"[^>]*>)[^<]*/g).sort();

Deno.test("each threshold has its column, under either linkage", async () => {
  const [single, average] = await Promise.all([
    run(CHAIN, "--clusters 3,0.5,20"),
    run(CHAIN, "--clusters 3,4 --linkage Average"),
  ]);
  assertEquals(
    single.out,
    "sample,cluster_3,cluster_0.5,cluster_20\na,1,1,1\nb,1,2,1\nc,1,3,1\nd,2,4,1\n",
  );
  assertEquals(
    average.out,
    "sample,cluster_3,cluster_4\na,1,1\nb,1,1\nc,2,1\nd,3,2\n",
  );
});

Deno.test("--around gives one cluster's tree, from a square or either triangle", async () => {
  const files = [
    "4\nd\na 20\nb 20 2\nc 20 5 3\n",
    "4\na 20 2 5\nd 20 20\nb 3\nc\n",
    ",a,b,d,c\na,0,2,20,5\nb,2,0,20,3\nd,20,20,0,20\nc,5,3,20,0\n",
  ];
  await Promise.all(files.map(async (file) => {
    const { out, err } = await run(file, "--clusters 3 --around c");
    assertEquals(out, "(a:2,b:0,c:3);\n");
    assertStringIncludes(err, 'the 3 samples in cluster 1, which holds "c"');
  }));
});

Deno.test("FastANI's paths give the same short names in the table, the tree and the figure", async () => {
  const flags = "--similarity 100 --missing 25 --short-labels --clusters 5";
  const [table, tree, figure] = await Promise.all([
    flags,
    `${flags} --method upgma --around K12`,
    `${flags} --method nj --outgroup Vibrio --exclude O157 --format phylogram`,
  ].map((one) => run(example("genomes.ani"), one)));
  assertEquals(
    table.out,
    "sample,cluster\nK12,1\nO157,1\nShigella,1\nSalmonella,2\nVibrio,3\n",
  );
  assertEquals(tree.out, "((K12:0.8,Shigella:0.8):0.325,O157:1.125);\n");
  assertEquals(
    leavesIn(figure.out),
    ["K12", "Salmonella", "Shigella", "Vibrio"],
  );
});

Deno.test("notes report what was done to the cells and the names", async () => {
  const cases = [
    [
      "2\na\nb 80\n",
      "--similarity 100 --clusters 5",
      "up to 5 (similarities from 95 up)",
    ],
    [
      "2\na 0 999\nb 998 0\n",
      "--clusters 1 --linkage average",
      "by up to 1: used the mean of its two halves",
    ],
    [
      "4\n-A\nit's 1\n=b 1 1\nc,d 1 1 1\n",
      "--clusters 1",
      'an apostrophe to "-A" and "=b", which',
    ],
    [
      "2\na/x.fa\nb/x.fa 1\n",
      "--clusters 1 --short-labels",
      'in 2 names that would else be another\'s, such as "a/x"',
    ],
  ];
  await Promise.all(cases.map(async ([input, flags, note]) => {
    const { code, err } = await run(input, flags);
    assertEquals(code, 0);
    assertStringIncludes(err, note);
  }));
  assertEquals(
    (await run(example("isolates.tsv"), "--clusters 10 --short-labels")).err,
    "island: 4 clusters at distances up to 10: the largest has 3 samples, and 2 have only one\n",
  );
});

Deno.test("flags for clusters that cannot apply are wrong calls", async () => {
  const cases = [
    ["--clusters 1,2 --format phylogram", "one with --format phylogram"],
    ["--clusters 1,2 --around a", "one with --around"],
    ["--clusters 1,", "a number"],
    ["--previous x.csv", "--previous needs --clusters"],
    ["--linkage average", "--linkage needs --clusters"],
    ["--clusters 1 --method upgma", "--linkage average"],
    ["--short-labels --format text", "no labels for --short-labels"],
  ];
  await Promise.all(
    cases.map(([flags, message]) => assertFails(run(CHAIN, flags), 2, message)),
  );
});

Deno.test("JSON has the clusters alone, unless a tree fits or a flag asks for one", async () => {
  const json = async (flags, file = CHAIN) =>
    JSON.parse((await run(file, `--format json ${flags}`)).out);
  assertEquals(await json("--clusters 3"), {
    seaside: 4,
    labels: [..."abcd"],
    borders: [],
    clusters: [1, 1, 1, 2],
    provenance: { linkage: "single", thresholds: [3] },
  });
  assertEquals(
    (await json("--clusters 2,3")).clustersByThreshold,
    [[1, 1, 2, 3], [1, 1, 1, 2]],
  );
  assertEquals((await json("--clusters 3 --method nj")).borders.length, 5);
  const fitted = await json("--clusters 3", "3\na\nb 3\nc 4 5\n");
  assertEquals([fitted.borders.length, fitted.clusters], [3, [1, 1, 2]]);
});

Deno.test("--around keeps an outgroup that lies outside the cluster, and roots on it", async () => {
  const flags =
    "--method nj --clusters 5 --around ward-A1 --outgroup reference";
  const { out, err } = await run(example("isolates.tsv"), flags);
  assertEquals(out, "((ward-A1:1,ward-A2:2):14.5,reference:14.5);\n");
  assertStringIncludes(err, '"ward-A1", and the outgroup');
});
