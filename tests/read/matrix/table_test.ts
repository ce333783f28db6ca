import {
  bytesOf,
  chunked,
  linesOf,
  matrixOf,
  tableIsland,
} from "../../support/files.ts";
import {
  assertReads,
  assertRefuses,
  HALVED,
  NAMES,
  WHOLE,
} from "../../support/matrices.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const table = (text) => tableIsland(bytesOf(text));
const labelled = (matrix, names = NAMES) =>
  matrix.map((row, i) => [names[i], ...row]);
const CSV = linesOf([["", ...NAMES], ...labelled(HALVED)], ",");

Deno.test("tables are read as R, pandas and spreadsheets save them", async () => {
  const quoted = NAMES.map((name) => `"${name}"`);
  const tables = [
    CSV,
    CSV.replaceAll(",", "\t"),
    CSV.replaceAll(",", " ,  "),
    CSV.replaceAll(",", ";").replaceAll(".", ","),
    CSV.replace(/\d\.5/g, (cell) => `"${cell.replace(".", ",")}"`),
    CSV.replace("\n", "\r\n").replace("\nyew", "\n\n,,,,\ryew"),
    CSV.replaceAll("\n", ",,\n"),
    CSV.replace("oak", "OAK"),
    CSV.replace(",oak", ', "oak"'),
    `4${CSV}`,
    `\ufeffspecies${CSV}`,
    `Distances, in km\n\n${CSV}`,
    `Distances,,,,\n${CSV}`.replace(/^(?=.)/gm, ","),
    linesOf([['""', ...quoted], ...labelled(HALVED, quoted)], ","),
    linesOf([quoted, ...labelled(HALVED, quoted)]),
    linesOf([NAMES, ...HALVED], ","),
    linesOf(labelled(HALVED), ","),
    linesOf([["", "V1", "V2", "V3", "V4"], ...labelled(HALVED)], ","),
  ];
  for (const text of tables) await assertReads(table(text), HALVED, NAMES);
  for (const separator of [",", ";", "\t", " "]) {
    await assertReads(table(linesOf(HALVED, separator)), HALVED);
  }
  const numbers = ["0", "1", "2", "3"];
  for (
    const rows of [[["", ...numbers], ...labelled(WHOLE, numbers)], [
      numbers,
      ...WHOLE,
    ]]
  ) {
    await assertReads(table(linesOf(rows, ",")), WHOLE, numbers);
  }
});

Deno.test("a table longer than a block streams through", async () => {
  const random = new Random(3);
  const matrix = matrixOf(binaryTree(random, 200, "random"));
  const names = matrix.map((_, i) => `two\nlines, ${i}`);
  const quoted = names.map((name) => `"${name}"`);
  const text = linesOf([["", ...quoted], ...labelled(matrix, quoted)], ",");
  const source = chunked(random, bytesOf(text)[0], 500);
  await assertReads(tableIsland(source), matrix, names);
  await assertRefuses(table, [[
    `${text}x,1\n`,
    "line 602: found an extra row",
  ]]);
});

Deno.test("a malformed table is refused with its line and cause", () =>
  assertRefuses(table, [
    [CSV.replace("\nyew", "\nfir"), 'line 4: found the row label "fir"'],
    [CSV.replaceAll("yew", "oak"), 'line 1: found the label "oak" repeated'],
    [CSV.replace("0,2.5", "0,"), "line 4: found a missing distance"],
    [CSV.replace("4,4.5,2", "4,NA,2"), 'distance ("NA") in column "oak"'],
    [CSV.replace("0,2.5", "0,2.5,1"), "line 4: found 5 distances, wanted 4"],
    [CSV.replace(/ash,4.*\n/, ""), "after 3 rows, wanted 4 rows"],
    [CSV.replace("\nyew", '\n"yew'), "line 4: found an unclosed quote"],
    ["0\t1,200\t1,300\n1,200\t0\t1,500\n1,300\t1,500\t0\n", "thousands"],
    [linesOf(WHOLE, ",").replace("0", "1"), "the diagonal must be 0"],
    [linesOf(WHOLE, ",").replace("0", "NA"), "a missing distance"],
    [
      linesOf(labelled(HALVED), ",").replace("elm", '"e\nlm"').replace(
        "0,2.5",
        "0,x",
      ),
      'line 4: found "x"',
    ],
    [",,\n,,\n", "only empty cells"],
  ]));

Deno.test("identical samples do not hide a header of numbers", async () => {
  const twins = [[0, 0, 5], [0, 0, 5], [5, 5, 0]];
  const header = ["0", "1", "2"];
  await assertReads(table(linesOf([header, ...twins], ",")), twins, header);
});
