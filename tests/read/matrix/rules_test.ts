/** For each rule of the layout's choice, a file that would be misread without it. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { linesOf } from "../../support/files.ts";
import { reading } from "../../support/matrix_file.ts";
import { times } from "../../support/random.ts";

const ABC = [..."abc"];
const TRIPLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
const OFFER = "more than one way";

/** It has these names and so many samples, and a note offers the `other` layout, or none. */
function reads(rule, text, names, size, other, options) {
  Deno.test(`layout: ${rule}`, async () => {
    const { result, said } = await reading(text, options);
    assertEquals([result?.[0], result?.[1].length], [names, size], said);
    if (other) assertStringIncludes(said, `layout: "${other}"`);
    else assertEquals(said.includes(OFFER), false, said);
  });
}

function refuses(rule, text, message, options) {
  Deno.test(`layout: ${rule}`, async () => {
    const { result, said } = await reading(text, options);
    assertEquals(result, undefined);
    assertStringIncludes(said, message);
  });
}

refuses("words alone are no triangle", "a,,\nb,,\nc,,\n", "no numbers", {
  missing: 1,
});
refuses(
  "a triangle gone wrong is no square",
  ",a,b,c\na,0,,\nb,3,0,\nc,4,0,\n",
  "line 4: found a row that is cut short",
  { missing: 1 },
);
reads("zeros down the edge are the diagonal", "0\n3,0\n4,5,0\n", undefined, 3);
reads(
  "but not below labels",
  "a,0,4\nb,0\nc\n",
  ABC,
  3,
);
reads(
  "nor is a title a label, above three such zeros",
  "SNPs\na,0\nb,3,0\nc,4,5,0\n",
  ABC,
  3,
);
reads(
  "nor above a diagonal that was measured",
  "ANI\na,100\nb,97,99.99\nc,93,92,100\nd,92,91,95,100\n",
  [..."abcd"],
  4,
  undefined,
  { similarity: 100 },
);
reads(
  "a diagonal with one failed sample is offered",
  "ANI\na,100\nb,97,100\nc,93,92,100\nd,0,0,0,0\n",
  ["ANI", ..."abc"],
  4,
  "lower,labels,diagonal",
  { similarity: 100, exclude: "d" },
);
refuses(
  "a footer is no label",
  "a,0,3,4\nb,0,5\nc,0\nSource: the lab\n",
  "a diagonal in every row but the last",
);
reads("two identical samples are no title and one sample", "a\nb,0\n", [
  ..."ab",
], 2);
refuses(
  "a number in the corner is no heading",
  "1,3,4\n3,0,5\n4,5,0\n",
  "the diagonal must be 0",
  { input: "table" },
);
reads(
  "an empty corner is no diagonal",
  ",1,2,3\n1,0,3,4\n2,3,0,5\n3,4,5,0\n",
  [..."123"],
  3,
);
refuses(
  "one mistyped distance makes no names",
  "3\n7x,8\n9,10,5\n",
  'found "7x"',
);
reads(
  "a diagonal of similarities comes after the expected one",
  "1\n3,1\n4,5,1\n",
  undefined,
  4,
  "lower,diagonal",
);
reads(
  "a reading with no missing cell comes first",
  "1,3,4\nNA,5\n15\n",
  ["1", "NA", "15"],
  3,
  "upper",
);
reads(
  "unless missing cells are expected",
  "1,3,4\nNA,5\n15\n",
  undefined,
  4,
  "upper,labels",
  { missing: 2 },
);
reads(
  "a dash in the corner starts the diagonal",
  "-,3,4\n3,-,5\n4,5,-\n",
  undefined,
  3,
  "square,header,labels",
);
reads(
  "a first row may count up by chance",
  "a,1,2,3\nb,3,4\nc,5\nd\n",
  [..."abcd"],
  4,
  "upper,header,labels",
);
reads(
  "whole numbers that overhang a triangle are its header",
  "101,108,115\n,10,15\n,,8\n,,\n",
  ["101", "108", "115"],
  3,
  "upper",
);
reads(
  "fractions there are its first row",
  "1.5,2.5,3.5\n,3,4\n,,5\n",
  undefined,
  4,
  "upper,header",
);
reads(
  "a lone word above identical samples is one of them",
  "a\nb,0\nc,0,0\n",
  ABC,
  3,
  "lower,labels,diagonal",
);
reads(
  "so is one above rows that end in NA",
  "a\nb,NA\nc,4,NA\n",
  ABC,
  3,
  "lower,labels,diagonal",
  { missing: 3 },
);

refuses(
  "a stray row does not make a title of the header",
  "a,b,c\n0,3,4\n0,3,4\n3,0,5\n4,5,0\n",
  "an extra row",
);
refuses(
  "nor does a lost row",
  "a,b,c,d,e\n1,5,4\n6,5\n3\n",
  "line 2",
);
refuses(
  "a broken triangle is no list of one pair",
  "a,b,c,d\n3\n4,5\n10,x,7\n",
  'found "x"',
);
reads(
  "two rows below a count are a triangle first",
  "2\n0\n0.5 0\n",
  undefined,
  2,
);

Deno.test("layout: a sparse square is not taken for a triangle", async () => {
  const size = 40;
  const names = times(size, (k) => `t${k}`);
  const cell = (a, b) => a === b ? 0 : a + b === 75 ? 1 : "NA";
  const rows = names.map((
    name,
    a,
  ) => [name, ...times(size, (b) => cell(a, b))]);
  const text = linesOf([["", ...names], ...rows], ",");
  const { result } = await reading(text, { missing: 2 });
  assertEquals([result[0], result[1][36][39], result[1][0][1]], [names, 1, 2]);
});

Deno.test("layout: a long triangle that starts with no numbers loses no sample in silence", async () => {
  const size = 40;
  for (const isPadded of [false, true]) {
    const rows = times(size - 1, (a) => [
      ...times(size - 1 - a, (k) => a < 32 || k === 0 ? "NA" : 5),
      ...times(isPadded ? a : 0, () => ""),
    ]);
    const text = linesOf(rows, ",");
    const { said } = await reading(text, { missing: 9 });
    assertStringIncludes(said, 'give layout: "upper"');
    const { result } = await reading(text, { missing: 9, layout: "upper" });
    assertEquals(result[1].length, size);
  }
});

Deno.test("layout: a far sample below many close ones is no footer", async () => {
  const size = 40;
  const names = times(size, (k) => `t${k}`);
  const cell = (b) => b === size - 1 ? 5000 : 2;
  const rows = names.map((name, a) => [
    name,
    ...times(size, cell).slice(a + 1),
  ]);
  const { result, said } = await reading(linesOf(rows, ","));
  assertEquals(
    [result?.[0], result?.[1][0].slice(-2)],
    [names, [2, 5000]],
    said,
  );
});

Deno.test("layout: in a long triangle below a count, fractions are no names", async () => {
  const size = 1003;
  const rows = times(size, (a) => times(a, (b) => b === 0 ? `${a}.5` : 1));
  const { result } = await reading(`${size}\n${linesOf(rows)}`, {
    exclude: times(size - 3, (k) => `${k + 4}`),
  });
  assertEquals(result[1], [[0, 1.5, 2.5], [1.5, 0, 1], [2.5, 1, 0]]);
});

Deno.test("a title is told from the table's first row", async () => {
  const titles = [
    "SNP distances",
    "# a comment",
    "sep=,",
    "Table S1\nMarch",
    "Year,2024",
    "Distances,km",
  ];
  const tables = [
    "a,0\nb,3,0\nc,4,5,0\n",
    "a,-\nb,3,-\nc,4,5,-\n",
    "a\nb,3\nc,4,5\n",
    "a,,,\nb,3,,\nc,4,5,\n",
    "a,b,c\n0\n3,0\n4,5,0\n",
    ",a,b,c\na,0,3,4\nb,3,0,5\nc,4,5,0\n",
    ",a\n,b,3\n,c,4,5\n",
    "1,a\n2,b,3\n3,c,4,5\n",
  ];
  for (
    const text of titles.flatMap((title) =>
      tables.map((table) => `${title}\n${table}`)
    )
  ) {
    const { result, said } = await reading(text);
    assertEquals([text, result], [text, [ABC, TRIPLE]]);
    assertStringIncludes(said, "for a title");
  }
});

Deno.test("the names are in the column next to the numbers", async () => {
  const cases = [
    ["group,pop,a,b,c\nx,a,0,3,4\nx,b,3,0,5\ny,c,4,5,0\n", ABC],
    ["a b c\n1 x a 0 3 4\n2 x b 3 0 5\n3 y c 4 5 0\n", ABC],
    ["a,,3,4\nb,3,,5\nc,4,5,\n", ABC],
    ["a,,3,4\nb,3,0,5\nc,4,5,0\n", ABC],
    ["7,,3,4\n8,3,,5\n9,4,5,\n", [..."789"]],
    ["a,***,3,4\nb,3,***,5\nc,4,5,***\n", ABC, { absent: "***" }],
    [",id,7,8,9\n1,7,0,3,4\n2,8,3,0,5\n3,9,4,5,0\n", [..."789"]],
    [
      "#\n#\n# Percent Identity Matrix - made by an aligner\n#\n#\n\n" +
      "  1: a  100 97 96\n  2: b  97 100 95\n  3: c  96 95 100\n",
      ABC,
      { similarity: 100 },
    ],
  ];
  for (const [text, names, options] of cases) {
    assertEquals([text, (await reading(text, options)).result], [text, [
      names,
      TRIPLE,
    ]]);
  }
});

Deno.test("a lone first number is a count only if it counts the rows", async () => {
  const hundreds = times(12, (a) => times(a + 1, (b) => a === b ? 100 : 90));
  const cases = [
    ["Distances\n3\n7,8\n8,9,5\n", 4],
    ["1\t\t\n0.9\t1\t\n0.8\t0.7\t1\n", 3, { similarity: 1 }],
    [linesOf(hundreds, "\t"), 12, { similarity: 100 }],
    ["2024\na,0\nb,3,0\nc,4,5,0\n", 3],
    ["Run 2\n3\na\nb 3\nc 4 5\n", 3],
    ["3\n1 0\n2 3 0\n3 4 5 0\n", 3],
    ["3\t\t\t\na\t0\t3\t4\nb\t3\t0\t5\nc\t4\t5\t0\n", 3],
  ];
  for (const [text, size, options] of cases) {
    assertEquals([text, (await reading(text, options)).result?.[1].length], [
      text,
      size,
    ]);
  }
});

Deno.test("a decimal comma is no separator, even in a triangle's lone first cell", async () => {
  for (const separator of ";\t ") {
    const { result } = await reading(`0,5\n0,25${separator}0,75\n`);
    assertEquals(result, [undefined, [[0, 0.5, 0.25], [0.5, 0, 0.75], [
      0.25,
      0.75,
      0,
    ]]]);
  }
});

Deno.test("what is passed over or in doubt is said", async () => {
  const cases = [
    ["0,1,2,\n1,0,2,\n2,2,0,\n,,,\n", "empty columns beside the 3 samples"],
    [",,,\n,0,1,2\n,1,0,2\n,2,2,0\n", "empty columns beside the 3 samples"],
    ["0,,,\n1,0,,\n2,2,0,\n,,,\n", "empty columns beside the 3 samples"],
    ["1\n3,1\n4,5,1\n", "4 samples with no names, and no diagonal."],
    [
      "1\n3,1\n4,5,1\n",
      '3 samples with no names, and a diagonal of 1, give layout: "lower,diagonal" similarity: 1',
    ],
  ];
  for (const [text, note] of cases) {
    assertStringIncludes((await reading(text, { missing: "drop" })).said, note);
  }
});

Deno.test("a misspelt label is named, in any row of any shape", async () => {
  for (
    const cut of [
      (row) => row,
      (row, k) => row.slice(0, k + 1),
      (row, k) => row.slice(k),
    ]
  ) {
    for (const [at, name] of ABC.entries()) {
      const rows = TRIPLE.map((
        row,
        k,
      ) => [k === at ? "A1" : ABC[k], ...cut(row, k)]);
      const { said } = await reading(linesOf([["", ...ABC], ...rows], ","));
      assertStringIncludes(
        said,
        `line ${at + 2}: found the row label "A1", wanted "${name}"`,
      );
    }
  }
});
