/** island's command and the library are one product: the same results, notes and refusals. */
import { assert, assertEquals, assertRejects } from "@std/assert";
import { asFlag } from "../../lib/cli/terminal.ts";
import { OptionError } from "../../lib/input_error.ts";
import { commandMessage } from "../support/advice.ts";
import { exactJob } from "../../lib/island/exact/exact_job.ts";
import { settingsOf } from "../../lib/island/method_options.ts";
import { runJob } from "../../lib/island/run.ts";
import { readMatrixText } from "../../lib/read/matrix/text.ts";
import { readSource } from "../../lib/read/source.ts";
import { formatIsland, readIsland } from "../../mod.ts";
import { LAYOUTS, matrixOf, outcome, phylip } from "../support/files.ts";
import { example, island } from "../support/process.ts";
import { Random } from "../support/random.ts";
import { binaryTree, SHAPES } from "../support/trees.ts";

const BENT = "3\n0 1 4\n1 0 1\n4 1.02 0\n";
const STAR = "5\né\nb 2\nc 2 2\nd 2 2 2\ne 9 9 9 9\n";

const flagsOf = (options) =>
  Object.entries(options).flatMap(([name, value]) =>
    value === true ? asFlag(name) : `${asFlag(name)}=${value}`
  );

/** A note as the command words it: `linkage: "average"` is `--linkage average`. */
const asPrinted = (note) =>
  `island: ${
    note.replace(/\b(linkage|halves|clusters): "?([\w.]+)"?/g, "--$1 $2")
  }\n`;

Deno.test("the library gives the command's output, and hears just its notes", async () => {
  const ani = { similarity: 100, missing: 25, shortLabels: true };
  const cases = [
    [BENT, { method: "nj" }, "newick"],
    [BENT, { method: "upgma", clusters: 2 }, "phylogram"],
    [STAR, { clusters: 2 }, "json"],
    [BENT, { clusters: 2 }, "json"],
    [STAR, { binary: true, plainLabels: true }, "phylogram"],
    [STAR, { method: "nj", binary: true }, "cladogram"],
    [STAR, { outgroup: "e", clusters: 2, linkage: "average" }, "cladogram"],
    [example("genomes.ani"), { ...ani, method: "bme", clusters: 5 }, "json"],
    [
      example("genomes.ani"),
      { ...ani, method: "upgma", clusters: 5, around: "K12" },
      "phylogram",
    ],
  ];
  await Promise.all(cases.map(async ([file, options, format]) => {
    let err = "";
    const onNote = (note) => err += asPrinted(note);
    const tree = await readIsland(file, { ...options, onNote });
    assert(err !== "");
    assertEquals(
      await island(file, ...flagsOf({ ...options, format })),
      { code: 0, out: formatIsland(tree, format), err },
    );
  }));
});

Deno.test("a figure of resolved forks is drawn from the midpoint, not from the arbitrary root", async () => {
  const tree = await readIsland(STAR, { binary: true });
  const xs = formatIsland(tree, "phylogram").match(/"leaf" x="[\d.]+/g);
  assertEquals([xs.length, new Set(xs).size], [5, 1]);
});

Deno.test("what the library refuses in its options is a wrong call, in the same words", async () => {
  const cases = [
    { method: "wpgma" },
    { similarity: 1e15 },
    { missing: Infinity },
    { halves: "both" },
    { midpoint: true, outgroup: "1" },
    { clusters: [2, 2] },
    { around: "1" },
  ];
  await Promise.all(cases.map(async (options) => {
    const error = await assertRejects(
      () => readIsland(BENT, options),
      OptionError,
    );
    assertEquals(await island(BENT, ...flagsOf(options)), {
      code: 2,
      out: "",
      err: `island: ${commandMessage(error)} (see --help)\n`,
    });
  }));
});

/** The island or the refusal, and the notes, as JSON. */
async function answerOf(jobFor, file) {
  const notes = [];
  const job = jobFor((text) => notes.push(text));
  const text = (scanner) => readMatrixText(scanner, {}, job);
  const { island, lines, message } = await outcome(readSource(file, { text }));
  return JSON.parse(JSON.stringify({ island, lines, message, notes }));
}

Deno.test("the job for a call with no flags agrees with the job for no options", async () => {
  const random = new Random(1);
  const seen = new Set();
  for (let round = 0; round < 200; round++) {
    const tolls = random.pick([[0, 1, 2], [0.1, 0.25], [25, 26]]);
    const toll = () => random.pick(tolls);
    const size = random.int(2, 7);
    const tree = binaryTree(random, size, random.pick(SHAPES), toll);
    const matrix = matrixOf(tree);
    if (round % 2 === 0) {
      random.pick(matrix)[random.int(0, size - 1)] = random
        .pick([1, 60, -1, -0.5, "NA"]);
    }
    const file = phylip(matrix, random.pick(Object.keys(LAYOUTS)));
    const answer = await answerOf(exactJob, file);
    assertEquals(
      await answerOf(
        (note) => runJob({ settings: settingsOf({}), note }),
        file,
      ),
      answer,
    );
    seen.add(answer.island ? "a tree" : "a refusal");
    if (answer.message?.includes("similarity")) seen.add("a question");
  }
  assertEquals(seen.size, 3);
});

Deno.test("the help sets each description in one column, within 80", async () => {
  const lines = (await island("", "--help")).out.split("\n");
  assertEquals(lines.filter((line) => line.length > 80), []);
  const described = lines.filter((line) => /^ +(--.* [a-z]|[a-z])/.test(line));
  assert(described.length > 20);
  assertEquals(described.filter((line) => !/^ {2}.{19} \S/.test(line)), []);
});
