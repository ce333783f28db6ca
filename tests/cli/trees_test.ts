import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertFails, island } from "../support/process.ts";

const run = (input, flags) => island(input, ...flags.split(" "));
const ANI = "4\na\nb\t99.9\nc\t80\t80\nd\t80\t80\t99.9\n";
const FOUR = ",a,b,c,d\na,0,3,7,8\nb,3,0,8,9\nc,7,8,0,5\nd,8,9,5,0\n";
const HOLED = "4\na\nb 3\nc NA -1\nd 8 9 5\n";

Deno.test("matrices become distances, and trees are finished, with a note on each change", async () => {
  const cases = [
    [
      ANI,
      "--method nj --similarity 100",
      "(a:0.05,b:0.05,(c:0.05,d:0.05):19.9);",
    ],
    [
      ANI,
      "--similarity 100 --clusters 0.1",
      "sample,cluster\na,1\nb,1\nc,2\nd,2",
      "2 clusters",
    ],
    [
      "a,a,99.9998\na,b,99\nb,a,98\n",
      "--method nj --similarity 100",
      "(a:0.75,b:0.75);",
      "their mean",
    ],
    [
      "3\na\nb -0.002\nc 0.11 0.1\n",
      "--method upgma",
      "((a:0,b:0):0.0525,c:0.0525);",
      "-0.002",
    ],
    ["1\na 0\n", "--method nj", "a;"],
    ["1\na 0\n", "--method upgma --midpoint --binary", "a;"],
    [HOLED, "--missing drop", "(a:1,b:2,d:7);", 'missing distances: "c"'],
    [
      HOLED,
      "--missing 7 --method upgma",
      "((a:1.5,b:1.5):2.375,(c:2.5,d:2.5):1.375);",
      "2 missing cells",
    ],
    [HOLED, "--exclude c --method nj", "(a:1,b:2,d:7);"],
    [
      "4\n0 3 7 8\n3 0 8 9\n7 8 0 5\n8 9 5 0\n",
      "--exclude 2",
      "(1:5,3:2,4:3);",
    ],
    [FOUR, "--outgroup c,d", "((a:1,b:2):2,(c:2,d:3):2);"],
    [FOUR, "--midpoint", "((a:1,b:2):2.5,(c:2,d:3):1.5);"],
    [FOUR, "--tolerance 0.011548576532599969", "(a:1,b:2,(c:2,d:3):4);"],
    [FOUR, "--tolerance Infinity", "(a:1,b:2,(c:2,d:3):4);"],
    ["4\na\nb 0\nc 0 0\nd 5 5 5\n", "--binary", "((a:0,b:0):0,(c:0,d:5):0);"],
    [
      "é f,e_f,3\né f,李,4\ne_f,李,5\n",
      "--plain-labels",
      "(e_f_2:1,e_f:2,sample_3:3);",
      'wrote "é f" as e_f_2',
    ],
    ["=a,b,9\n", "--clusters 1", `sample,cluster\n"'=a",1\nb,2`],
  ];
  await Promise.all(cases.map(async ([input, flags, result, note = ""]) => {
    const { code, out, err } = await run(input, flags);
    assertEquals(
      [code, out],
      [0, `${result}\n`],
      `${flags}: ${out}${err}`,
    );
    assertStringIncludes(err, note);
  }));
});

Deno.test("refusals name the way on, and flags that cannot apply are wrong calls", async () => {
  const cases = [
    ["2\na 100 90\nb 90 100\n", "--method nj", 1, "--similarity 100"],
    ["2\na 1 0.9\nb 0.9 1\n", "--clusters 0.2", 1, "--similarity 1."],
    [ANI, "--similarity 1", 1, "no more than 1"],
    [FOUR, "--similarity 100", 1, "100 on the diagonal"],
    [HOLED, "--method nj", 1, "--missing drop"],
    ["2\na\nb -1\n", "--method nj", 1, "a missing distance"],
    ["2\na\nb -2\n", "--method nj", 1, "not negative"],
    [FOUR, "--outgroup a,c", 1, "comes between"],
    [FOUR, "--outgroup a,b,c,d", 1, "every sample"],
    [FOUR, "--exclude D", 1, 'the nearest is "d"'],
    [FOUR, "--exclude a,b", 1, "2 samples left"],
    [FOUR, "--midpoint --format text", 2, "cannot hold"],
    [FOUR, "--method upgma --format svg", 2, "cannot hold"],
    [FOUR, "--midpoint --outgroup a", 2, "cannot go with"],
    [FOUR, "--clusters 1 --format newick", 2, "prints a table"],
    [FOUR, "--missing some", 2, "a number"],
  ];
  await Promise.all(
    cases.map(([input, flags, code, message]) =>
      assertFails(run(input, flags), code, message)
    ),
  );
});

Deno.test("a figure numbers each cluster as well as colouring it, and a cladogram lines its leaves up", async () => {
  const { out } = await run(
    FOUR,
    "--clusters 3 --outgroup d --format cladogram",
  );
  assertEquals(out.match(/class="cluster"/g).length, 3);
  assertStringIncludes(out, "cluster 1: 2 samples");
  assertEquals(new Set(out.match(/(?<=class="leaf"[^>]*fill=")#\w+/g)).size, 2);
  const plain = (await run(FOUR, "--format cladogram")).out;
  assertEquals(new Set(plain.match(/class="leaf" x="[\d.]+/g)).size, 1);
  assertEquals(plain.match(/(?<=class="length"[^>]*>)[\d.]+/g).sort(), [
    "1",
    "1.5",
    "2",
    "2",
    "2.5",
    "3",
  ]);
});
