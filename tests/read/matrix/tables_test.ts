import {
  bytesOf,
  chunked,
  LAYOUTS,
  linesOf,
  matrixOf,
} from "../../support/files.ts";
import { islandIn } from "../../support/matrix_file.ts";
import {
  assertReads,
  assertRefuses,
  HALVED,
  labelled,
  NAMES,
  WHOLE,
} from "../../support/matrices.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const table = (text) => islandIn(text);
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
  await assertReads(islandIn(source), matrix, names);
  await assertRefuses(table, [[
    `${text}x,1\n`,
    "line 602: found an extra row",
  ]]);
});

Deno.test("a malformed table is refused with its line and cause", () =>
  assertRefuses(table, [
    [CSV.replace("\nyew", "\nfir"), 'line 4: found the row label "fir"'],
    [CSV.replaceAll("yew", "oak"), 'line 4: found the label "oak" repeated'],
    [CSV.replace("0,2.5", "0,"), "line 4: found a missing distance"],
    [CSV.replace("4,4.5,2", "4,NA,2"), 'distance ("NA") in column "oak"'],
    [CSV.replace("0,2.5", "0,2.5,1"), "line 4: found 5 distances, wanted 4"],
    [CSV.replace(/ash,4.*\n/, ""), "after 3 rows, wanted 4 rows"],
    [CSV.replace("\nyew", '\n"yew'), "line 4: found an unclosed quote"],
    ["0\t1,200\t1,300\n1,200\t0\t1,500\n1,300\t1,500\t0\n", "thousands"],
    [linesOf(WHOLE, ",").replace("0", "1"), "the diagonal must be 0"],
    [linesOf(WHOLE, ",").replace("3", "NA"), "a missing distance"],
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

Deno.test("a triangle is read with its other half empty, dashed or absent", async () => {
  for (const [layout, cut] of Object.entries(LAYOUTS)) {
    for (const filler of [undefined, "", "-", "NA"]) {
      const rows = HALVED.map((row, i) =>
        filler === undefined
          ? cut(row, i)
          : row.map((cell, j) =>
            cut([...row.keys()], i).includes(j) ? cell : filler
          )
      );
      for (const separator of [",", "\t", ";"]) {
        const text = linesOf([["", ...NAMES], ...labelled(rows)], separator);
        await assertReads(table(text), HALVED, NAMES);
        await assertReads(
          table(`A title\r\n${text.replaceAll("\n", "\r\n")}`),
          HALVED,
          NAMES,
        );
        await assertReads(
          table(linesOf(labelled(rows), separator)),
          HALVED,
          NAMES,
        );
        if (layout.endsWith("WithDiagonal")) {
          await assertReads(table(linesOf(rows, separator)), HALVED);
        }
      }
    }
  }
});

Deno.test("long tables of every shape agree with their matrix", async () => {
  const matrix = matrixOf(binaryTree(new Random(4), 230, "random")).map((row) =>
    row.map((cell) => cell / 4)
  );
  const names = matrix.map((_, i) => `t ${i}`);
  for (const cut of Object.values(LAYOUTS)) {
    const padded = matrix.map((row, i) => {
      const kept = new Set(cut([...row.keys()], i));
      return row.map((cell, j) => kept.has(j) ? cell : "");
    });
    for (const rows of [matrix.map(cut), padded]) {
      const text = linesOf([["", ...names], ...labelled(rows, names)], ";");
      await assertReads(table(text), matrix, names);
      await assertReads(table(text.replaceAll(".", ",")), matrix, names);
    }
  }
});

Deno.test("labels may hold bars, and R may have rewritten the columns'", async () => {
  const triple = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
  for (
    const [header, names] of [
      [",X1a,X2.b,c.d\n", ["1a", "2-b", "c d"]],
      ["", ["gi|1", "gi|2", "gi|3"]],
    ]
  ) {
    await assertReads(
      table(header + linesOf(labelled(triple, names), ",")),
      triple,
      names,
    );
  }
  await assertRefuses(table, [
    [",a,b,c\na,100,97,96\nb,97,100,95\nc,96,95,100\n", "similarities"],
    [
      ",a,b,c\na,0\nb,3,0\nc,4,5,0\nTotal,7,5,0\n",
      "line 5: found an extra row",
    ],
    [",a,b,c\na,0\nb,inf,0\nc,4,5,0\n", 'line 3: found "inf"'],
  ]);
});

Deno.test("a small square of repeated numbers is no labelled triangle", async () => {
  for (const [x, y, z] of [[0, 0, 0], [2, 2, 1], [2, 0, 2], [1, 1, 1]]) {
    const matrix = [[0, x, y], [x, 0, z], [y, z, 0]];
    await assertReads(table(linesOf(matrix, ",")), matrix);
  }
});

Deno.test("a count above a header is a title", async () => {
  const triple = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
  const names = [..."abc"];
  for (const rows of [triple, labelled(triple, names)]) {
    await assertReads(table(`3\na b c\n${linesOf(rows)}`), triple, names);
  }
});

Deno.test("an upper triangle may lack its first column and its last row", async () => {
  const matrix = [[0, 3, 7, 8], [3, 0, 8, 9], [7, 8, 0, 5], [8, 9, 5, 0]];
  for (
    const text of [
      ",b,c,d\na,3,7,8\nb,,8,9\nc,,,5\n",
      "SNPs,b,c,d\na,3,7,8\nb,-,8,9\nc,-,-,5\nd,-,-,-\n",
      ",b,c,d\na,3,7,8\nb,8,9\nc,5\n",
    ]
  ) await assertReads(table(text), matrix, [..."abcd"]);
});
