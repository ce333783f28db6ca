/** `--previous` reads a table of clusters as a release wrote it, and as a spreadsheet saves it. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertFails, deno, inFolder } from "../support/process.ts";
import { workbook } from "../support/workbook.ts";

/** Both are as the release f340832 wrote them, under `--short-labels`. Never change them. */
const ONE_THRESHOLD = `sample,cluster
"'=x",2
"b, c",2
007,1
Zoë,1
q;'-r,1
it's,3
`;
const TWO_THRESHOLDS = `sample,cluster_3,cluster_50
"'=x",1,1
"b, c",1,1
007,2,2
Zoë,2,2
q;'-r,3,2
it's,4,1
`;

/** The next week. Each earlier sample is now apart from the others, and has a new neighbour. */
const NEXT_WEEK = ["it's", "q;-r", "007", "=x"]
  .map((name, k) => `runs/${name}.fa\truns/new${k}.fa\t1\n`).join("");

async function withPrevious(previous, flags, input = NEXT_WEEK) {
  let result;
  await inFolder(async (folder) => {
    const path = `${folder}/previous`;
    await Deno.writeFile(path, await new Blob([previous]).bytes());
    const args = `--short-labels --missing 99 ${flags}`.split(" ");
    result = await deno(
      ["run", "-R", "island.ts", ...args, "--previous", path],
      { input },
    );
  });
  return result;
}

/** The cells after the name, in each earlier sample's row. */
const numbersIn = ({ out }) =>
  out.trim().split("\n").filter((_, k) => k % 2 === 1)
    .map((line) => line.slice(line.indexOf(",") + 1));

Deno.test("a threshold of inf follows its column", async () => {
  const previous = "sample,cluster_0,cluster_Infinity\na,4,7\n";
  const input = "2\na\nb 1\n";
  await inFolder(async (folder) => {
    await Deno.writeTextFile(`${folder}/previous`, previous);
    const flags = ["--clusters", "inf", "--previous", `${folder}/previous`];
    const { out } = await deno(["run", "-R", "island.ts", ...flags], { input });
    assertEquals(out, "sample,cluster\na,7\nb,7\n");
  });
});

Deno.test("the tables of the release f340832 are followed", async () => {
  const [one, two, oneOfTwo] = await Promise.all([
    withPrevious(ONE_THRESHOLD, "--clusters 5"),
    withPrevious(TWO_THRESHOLDS, "--clusters 50,3"),
    withPrevious(TWO_THRESHOLDS, "--clusters 3.0"),
  ]);
  assertEquals(numbersIn(one), ["3", "4", "1", "2"]);
  assertStringIncludes(one.err, "4 samples came and 2 went");
  assertEquals(numbersIn(two), ["3,4", "4,3", "2,2", "1,1"]);
  assertEquals(numbersIn(oneOfTwo), ["4", "3", "2", "1"]);
});

Deno.test("a spreadsheet's sorting and saving change nothing", async () => {
  const rows = [["q;'-r", 1], [7, 1], ["Zoë", 1], ["=x", 2], ["b, c", 2], [
    "it's",
    3,
  ]];
  const saved = (lines, separator) =>
    lines.map((cells) =>
      `${cells.map((cell) => `"${cell}"`).join(separator)}\r\n`
    ).join("");
  const header = ["Sample", "Cluster"];
  const files = [
    `\ufeff${saved([header, ...rows, ["", ""]], ";")}`,
    saved([...rows, header], ","),
    saved([["Week 1"], [], header, ...rows], "\t"),
    saved([
      ["ward", "cluster", "sample"],
      ...rows.map(([name, k]) => ["ICU", `${k},00`, name]),
    ], ";"),
    await workbook({ Week: [header, ...rows] }),
  ];
  const wanted = await withPrevious(ONE_THRESHOLD, "--clusters 5");
  for (const file of files) {
    const { out, err } = await withPrevious(file, "--clusters 5");
    assertEquals(out, wanted.out, err);
    assertStringIncludes(err, "4 samples came and 2 went");
  }
});

Deno.test("figures, JSON and --around have the table's numbers", async () => {
  const previous = "sample,cluster\nit's,17\n007,40\n";
  const [json, figure, around] = await Promise.all([
    "--format json",
    "--method nj --format phylogram",
    "--method nj --around new2 --format phylogram",
  ].map((flags) => withPrevious(previous, `--clusters 5 ${flags}`)));
  assertEquals(JSON.parse(json.out).clusters, [17, 17, 42, 42, 40, 40, 41, 41]);
  assertEquals(figure.out.match(/(?<=>cluster )\d+/g), [
    "17",
    "40",
    "41",
    "42",
  ]);
  assertStringIncludes(around.out, "Cluster 40 by single linkage");
  assertStringIncludes(around.err, "2 samples in cluster 40");
});

Deno.test("a refusal names the file that cannot be followed", async () => {
  const cases = [
    [
      TWO_THRESHOLDS,
      'previous": line 1: found the columns "cluster_3" and "cluster_50"',
    ],
    ["", 'previous": found empty input'],
    ["sample,cluster\nelm,1\n", "no sample in common with --previous"],
  ];
  await Promise.all(
    cases.map(([previous, message]) =>
      assertFails(withPrevious(previous, "--clusters 5"), 1, message)
    ),
  );
});
