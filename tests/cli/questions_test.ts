/** Cells that could mean two things stop a run, and the flags in its message settle them. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertFails, island } from "../support/process.ts";

const run = (input, flags) =>
  island(input, ...flags.split(" ").filter(Boolean));
const IDENTITIES = "3\na\nb\t99.9\nc\t80.1\t80.2\n";
const WITH_ZERO = IDENTITIES.replace("80.1", "0.00");
const SHARES = "q,m,ani\na,b,0.99\na,c,0.80\nb,c,0.81\n";
const A_WITH_B = "sample,cluster\na,1\nb,1\nc,2\n";

/** Each case has the flags that the question must offer, and what pasting them prints. */
async function assertAnswers(cases) {
  await Promise.all(cases.map(async ([input, flags, offer, result]) => {
    await assertFails(run(input, flags), 1, offer);
    const pasted = offer.match(/--\S+ \S*[^\s.]/g).join(" ");
    const { out, err } = await run(input, `${flags} ${pasted}`);
    assertEquals(out, result, `${flags} ${pasted}: ${err}`);
  }));
}

Deno.test("cells like percent identities are asked about, under every method", () =>
  assertAnswers([
    [
      IDENTITIES,
      "--method upgma",
      "give --similarity 100.",
      "((a:0.05,b:0.05):9.875,c:9.925);\n",
    ],
    [
      IDENTITIES,
      "--method upgma",
      "give --similarity none.",
      "((a:40.05,c:40.05):4.975,b:45.025);\n",
    ],
    [IDENTITIES, "--clusters 5", "give --similarity 100.", A_WITH_B],
    [IDENTITIES, "", "give --similarity none.", "(a:49.9,b:50,c:30.2);\n"],
    [
      IDENTITIES,
      "",
      "give --similarity 100 --method nj.",
      "(a:0.1,b:0,c:19.8);\n",
    ],
  ]));

Deno.test("a diagonal of 0, or one cell unlike an identity, leaves no doubt", async () => {
  const files = [
    "3\na 0\nb 60 0\nc 90 90 0\n",
    "3\na\nb 49\nc 90 90\n",
    "3\na\nb 60\nc 101 101\n",
  ];
  for (
    const { out } of await Promise.all(
      files.map((file) => run(file, "--clusters 60")),
    )
  ) {
    assertEquals(out, A_WITH_B);
  }
});

Deno.test("a heading tells similarities from distances, whatever the cells", async () => {
  await assertAnswers([
    [
      "q,m,jaccard\na,b,0.9\na,c,0.1\nb,c,0.2\n",
      "--method upgma",
      "give --similarity 1.",
      "((a:0.05,b:0.05):0.375,c:0.425);\n",
    ],
    [
      SHARES,
      "--clusters 0.805",
      "give --similarity none.",
      "sample,cluster\na,1\nb,2\nc,1\n",
    ],
  ]);
  for (const heading of ["avg_wc_fst", "distance"]) {
    const file = `p,q,${heading}\na,b,52\na,c,61\nb,c,70\n`;
    const { out, err } = await run(file, "--clusters 55");
    assertEquals([out, err.includes("similarit")], [A_WITH_B, false]);
  }
});

Deno.test("a 0 among percent identities is a missing cell, and among shares a value", async () => {
  await assertAnswers([
    [
      WITH_ZERO,
      "--similarity 100 --method nj",
      "or --missing drop",
      "(a:0.05,b:0.05);\n",
    ],
  ]);
  const [filled, shares] = await Promise.all([
    run(WITH_ZERO, "--similarity 100 --missing 19.9"),
    run("3\na\nb 0.9\nc 0 0\n", "--similarity 1"),
  ]);
  assertEquals(filled.out, "(a:0.1,b:0,c:19.8);\n");
  assertEquals(shares.out, "(a:0.05,b:0.05,c:0.95);\n");
});

Deno.test("a slip of unit is asked about, with the thresholds and the fill in the right one", () =>
  assertAnswers([
    [
      SHARES,
      "--similarity 100 --clusters 5",
      "give --similarity 1 --clusters 0.05.",
      A_WITH_B,
    ],
    [
      "3\na 1\nb 0.99 1\nc NA 0.8 1\n",
      "--similarity 100 --clusters 5 --missing 25",
      "give --similarity 1 --clusters 0.05 --missing 0.25.",
      A_WITH_B,
    ],
    [
      IDENTITIES,
      "--clusters 95",
      "give --similarity 100 --clusters 5.",
      A_WITH_B,
    ],
    [
      IDENTITIES,
      "--similarity 100 --clusters 95",
      "give --similarity 100 --clusters 5.",
      A_WITH_B,
    ],
  ]));

Deno.test("neither a 0 nor a share's last bit hides a slip of unit", () =>
  assertAnswers([
    [
      "3\na\nb 0.99\nc 0 0.8\n",
      "--similarity 100 --clusters 95",
      "give --similarity 1 --clusters 0.05.",
      A_WITH_B,
    ],
    [
      WITH_ZERO,
      "--clusters 95",
      "give --similarity 100 --clusters 5 --missing 100.",
      A_WITH_B,
    ],
    [
      "3\na\nb 1.000000000000001\nc 0.8 0.8\n",
      "--similarity 100 --clusters 5",
      "give --similarity 1 --clusters 0.05.",
      A_WITH_B,
    ],
  ]));

Deno.test("a threshold or a fill that links every pair is a wrong call", async () => {
  const cases = [
    [SHARES, "--similarity 1 --clusters 5", "links every pair"],
    [SHARES, "--similarity 1 --clusters 0.1,1", "links every pair"],
    [IDENTITIES, "--similarity 100 --clusters 100", "links every pair"],
    [IDENTITIES, "--similarity 100 --clusters inf", "links every pair"],
    ["2\na\nb -0.5\n", "--similarity 1 --clusters 2", "a distance below 2"],
    [SHARES, "--missing 0 --clusters 5", "links every missing pair"],
    [SHARES, "--missing 5 --clusters 1,5", "links every missing pair"],
    [
      IDENTITIES,
      "--similarity 100 --missing 25 --clusters 95",
      "give --clusters 5",
    ],
  ];
  await Promise.all(
    cases.map(([input, flags, message]) =>
      assertFails(run(input, flags), 2, message)
    ),
  );
});

Deno.test("a threshold that the scale leaves room for is taken as given", async () => {
  const inOne = "sample,cluster\na,1\nb,1\nc,1\n";
  const cases = [
    ["3\na\nb -0.1\nc -0.9 -0.8\n", "--similarity 1 --clusters 1.2", A_WITH_B],
    ["3\na\nb -10\nc -90 -80\n", "--similarity 100 --clusters 120", A_WITH_B],
    ["3\na\nb 0.6\nc 0 0\n", "--similarity 1 --clusters 0.7", A_WITH_B],
    ["3\na\nb 0.9\nc 0.5 0.4\n", "--similarity 1 --clusters 0.7", inOne],
    ["3\na\nb 1\nc 900 901\n", "--clusters inf", inOne],
    ["3\na\nb 1\nc 900 901\n", "--clusters 1e20 --linkage average", inOne],
  ];
  await Promise.all(cases.map(async ([input, flags, result]) => {
    assertEquals([flags, (await run(input, flags)).out], [flags, result]);
  }));
});

Deno.test("halves that give different clusters are asked about", () =>
  assertAnswers([
    [
      ",a,b,c\na,0,0,0\nb,2,0,0\nc,900,901,0\n",
      "--clusters 5",
      "--halves lower",
      A_WITH_B,
    ],
    [
      ",a,b,c\na,-,0.21,0.001\nb,0.02,-,0.001\nc,0.10,0.11,-\n",
      "--clusters 0.05",
      "--halves lower",
      A_WITH_B,
    ],
  ]));

Deno.test("one message gives every flag that the file is known to need", async () => {
  await assertAnswers([
    [
      WITH_ZERO,
      "--clusters 5",
      "give --similarity 100 --missing 100.",
      A_WITH_B,
    ],
    [
      WITH_ZERO,
      "",
      "give --similarity 100 --missing drop --method nj.",
      "(a:0.05,b:0.05);\n",
    ],
    [
      "3\na 100 99 NA\nb 99 100 80\nc NA 80 100\n",
      "--clusters 5",
      "give --similarity 100 --missing 100.",
      A_WITH_B,
    ],
    [
      "q,m,ani\na,b,0.99\nb,a,0.98\nb,c,0.81\n",
      "--clusters 5",
      "give --similarity 1 --clusters 0.05 --missing 1.",
      A_WITH_B,
    ],
  ]);
  const slipped = await run(WITH_ZERO, "--similarity 100 --clusters 95");
  assertStringIncludes(slipped.err, "--clusters 5 --missing 100.");
  const square = "3\na 0 0.3 NA\nb 0.02 0 0.001\nc NA 0.11 0\n";
  const { err } = await run(square, "--clusters 0.05");
  for (const flag of ["--missing 1 ", "--halves lower"]) {
    assertStringIncludes(err, flag);
  }
  const { out } = await run(
    square,
    "--clusters 0.05 --missing 1 --halves lower",
  );
  assertEquals(out, A_WITH_B);
});

Deno.test("a corner or a title that names a similarity is asked about, unless the diagonal is 0", async () => {
  const rows = ",a,b,c\na,,99,45\nb,99,,46\nc,45,46,\n";
  await assertAnswers(
    [
      `% Identity${rows}`,
      `Table 2. Percent identity\n${rows}`,
      "x,y,dDDH (in %)\na,b,99\na,c,24\nb,c,25\n",
    ].map((text) => [text, "--clusters 5", "give --similarity 100.", A_WITH_B]),
  );
  const distances = "jaccard,a,b,c\na,0,1,9\nb,1,0,9\nc,9,9,0\n";
  assertEquals((await run(distances, "--clusters 5")).out, A_WITH_B);
});

Deno.test("a decimal comma in a threshold, and a tree named as a figure, are wrong calls", async () => {
  await assertFails(run(SHARES, "--clusters 0,03"), 2, "a decimal point");
  await assertFails(run(SHARES, "--output t.svg"), 2, "--format phylogram");
  await assertFails(run(SHARES, "--output t.pdf"), 2, "every format is text");
});
