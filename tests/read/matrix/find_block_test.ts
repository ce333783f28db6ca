/** For each rule that finds a table's block, a file that would be misread without it. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { linesOf } from "../../support/files.ts";
import { offersIn, reading } from "../../support/matrix_file.ts";
import { times } from "../../support/random.ts";

const ABC = [..."abc"];
const TRIPLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];

function reads(rule, text, names, size, options) {
  Deno.test(rule, async () => {
    const { result, said } = await reading(text, options);
    assertEquals([result?.[0], result?.[1].length], [names, size], said);
  });
}

/** It gives no result, and offers just these layouts. */
function asks(rule, text, layouts, options) {
  Deno.test(rule, async () => {
    const { result, said } = await reading(text, options);
    const offered = offersIn(said).map(({ layout }) => layout);
    assertEquals([result, offered], [undefined, layouts], said);
  });
}

function refuses(rule, text, message, options) {
  Deno.test(rule, async () => {
    const { result, said } = await reading(text, options);
    assertEquals(result, undefined);
    assertStringIncludes(said, message);
  });
}

reads("zeros down the edge are the diagonal", "0\n3,0\n4,5,0\n", undefined, 3);
reads(
  "a title above a diagonal is no label",
  "SNPs\na,0\nb,3,0\nc,4,5,0\n",
  ABC,
  3,
);
reads(
  "a title above a diagonal that was measured is no label",
  "ANI\na,100\nb,97,99.99\nc,93,92,100\nd,92,91,95,100\n",
  [..."abcd"],
  4,
  { similarity: 100 },
);
reads(
  "a title above a diagonal of NA, as R writes it, is no label",
  "SNPs\na,NA,NA,NA\nb,3,NA,NA\nc,4,5,NA\n",
  ABC,
  3,
);
reads(
  "a lone word above two identical samples is a third",
  "a\nb,0\nc,0,0\n",
  ABC,
  3,
);
reads(
  "a lone word above two rows that end in NA is a sample",
  "a\nb,NA\nc,4,NA\n",
  ABC,
  3,
  {
    missing: 3,
  },
);
reads("an empty corner is no diagonal", ",1,2,3\n1,0,3,4\n2,3,0,5\n3,4,5,0\n", [
  ..."123",
], 3);
reads(
  "a dash in the corner starts the diagonal",
  "-,3,4\n3,-,5\n4,5,-\n",
  undefined,
  3,
);
reads(
  "a word in the corner is no sample",
  "id,a,b,c\na,0\nb,3,0\nc,4,5,0\n",
  ABC,
  3,
);
reads("fractions are no names", "1.5,2.5,3.5\n,3,4\n,,5\n", undefined, 4);
reads("numbers that repeat are no names", "3\n3,4\n5,6,7\n", undefined, 4);
reads(
  "large numbers for names leave small distances as they are",
  "0\n7001,0.1\n7002,0.2,0.3\n7003,0.3,0.4,0.3\n",
  ["0", "7001", "7002", "7003"],
  4,
  { layout: "lower,labels" },
);
reads("two rows below a count are a triangle", "2\n0\n0.5 0\n", undefined, 2);
reads(
  "the end of a list is no block of two samples",
  "q,m,d\na,b,3\na,c,4\nb,c,5\n",
  ABC,
  3,
);

reads("NumPy's header is a comment", "# a,b,c\n0,3,4\n3,0,5\n4,5,0\n", ABC, 3);
reads("names may all start as a comment does", "# 1,# 2\n0,3\n3,0\n", [
  "# 1",
  "# 2",
], 2);
reads(
  "a header of words is no title, though the cells prove no diagonal",
  "a,b,c\n0\n0,0\n0,0,0\n",
  ABC,
  3,
);
reads(
  "a whole diagonal rules out one with a gap",
  "a,b,c\n0,7,7\n0,0,\n0,,\n",
  ABC,
  3,
);

reads(
  "an empty diagonal beside labels makes no header of the first row",
  "a,,3,7,8\nb,3,,8,9\nc,7,8,,5\nd,8,9,5,\n",
  [..."abcd"],
  4,
);

asks(
  "an edge of NA may be a diagonal or missing distances",
  "NA\n4,NA\n6.5,7,NA\n",
  ["lower,diagonal", "lower"],
);
asks(
  "a first column of whole numbers may be names",
  "101\n114,58\n127,73,29\n140,43,55,70\n",
  ["lower", "lower,labels"],
  { input: "table" },
);
asks(
  "a first row of whole numbers may be names",
  "101,108,115\n,10,15\n,,8\n,,\n",
  [
    "upper",
    "upper,header",
  ],
);
asks("a first row may count up by chance", "a,1,2,3\nb,3,4\nc,5\nd\n", [
  "upper,labels",
  "upper,header,labels",
]);
asks("zeros alone prove no diagonal", "0\n0,0\n0,0,0\n", [
  "lower,diagonal",
  "lower",
]);
asks("an empty diagonal does not tell a corner", ",3,4\n3,,5\n4,5,\n", [
  "square",
  "square,header,labels",
]);
asks(
  "one wrong cell does not turn a diagonal into distances",
  "0\n3,0\n4,5,0.5\n6.5,7,8,0\n",
  ["lower,diagonal", "lower"],
);
asks(
  "a sample that failed does not turn a title into a label",
  "ANI\na,100\nb,97,100\nc,93,92,100\nd,0,0,0,0\n",
  ["lower,labels", "lower,labels,diagonal"],
  { similarity: 100, exclude: "d" },
);
asks(
  "a footer is not taken for a label",
  "a,0,3,4\nb,0,5\nc,0\nSource: the lab\n",
  ["upper,labels"],
);

refuses(
  "a question of layout gives the similarity too",
  "1\n0.9,1\n0.8,0.7,1\n",
  'give layout: "lower,diagonal" similarity: 1',
);
refuses(
  "a row of totals makes no names of the distances above it",
  "0\n7,0\n35,34,0\n36,35,57,0\nTotal,78,69,57,0\n",
  'found "Total"',
);
refuses(
  "words alone are no triangle",
  "a,,\nb,,\nc,,\n",
  "no block of numbers",
  {
    missing: 1,
  },
);
refuses(
  "a triangle gone wrong is no square",
  ",a,b,c\na,0,,\nb,3,0,\nc,4,0,\n",
  "line 4: found a row that is cut short",
  { missing: 1 },
);
refuses(
  "a number in the corner is no heading",
  "1,3,4\n3,0,5\n4,5,0\n",
  "the diagonal must be 0",
  { input: "table" },
);
refuses(
  "one mistyped distance makes no names",
  "3\n7x,8\n9,10,5\n",
  'found "7x"',
);
refuses(
  "a mistyped first row is no title",
  "a,0,3,x,9\nb,0,5,6\nc,0,7\nd,0\n",
  'line 1: found "x"',
);
refuses(
  "a stray row does not make a title of the header",
  "a,b,c\n0,3,4\n0,3,4\n3,0,5\n4,5,0\n",
  "line 1: found 3 names, which do not fit",
);
refuses(
  "a lost row does not make a title of the header",
  "a,b,c,d,e\n1.5,5,4\n6,5\n3\n",
  "line 1: found 5 names, which do not fit",
);
refuses(
  "a first row with a stray word is no title",
  "0,,inf,\n63,0,,\n34,31,0,\n14,57,28,0\n",
  'found "inf"',
);
refuses(
  "a repeated row does not make a header of the first",
  "0,44,43,33\n-,0,55,65\n-,-,0,64\n-,-,-,0\n-,-,-,0\n",
  "an extra row",
  { missing: 1 },
);
refuses(
  "a list with one column of names is no block of two samples",
  "oak,1\nyew,3\nash,4.5\nash,2.5\n",
  "found",
);
refuses(
  "a broken triangle is no list of one pair",
  "a,b,c,d\n3\n4,5\n10,x,7\n",
  'found "x"',
);

Deno.test("a sparse square is not taken for a triangle", async () => {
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

Deno.test("a long triangle that starts with no numbers loses no sample in silence", async () => {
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

Deno.test("a far sample below many close ones is no footer", async () => {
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

Deno.test("in a long triangle below a count, fractions are no names", async () => {
  const size = 1003;
  const rows = times(size, (a) => times(a, (b) => b === 0 ? `${a}.5` : 1));
  const { result } = await reading(`${size}\n${linesOf(rows)}`, {
    exclude: times(size - 3, (k) => `${k + 4}`),
  });
  assertEquals(result[1], [[0, 1.5, 2.5], [1.5, 0, 1], [2.5, 1, 0]]);
});

Deno.test("a long triangle below a count, taken for named, offers its other reading", async () => {
  const size = 1003;
  const rows = times(size, (a) => times(a, (b) => b === 0 ? a : 1));
  const text = `${size}\n${linesOf(rows)}`;
  const exclude = times(size - 3, (k) => `${k + 4}`);
  const { said } = await reading(text, { method: "upgma" });
  assertEquals(offersIn(said), [{ layout: "lower" }]);
  const { result } = await reading(text, { layout: "lower", exclude });
  assertEquals(result[1], [[0, 1, 2], [1, 0, 1], [2, 1, 0]]);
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
    ["Distances\n3\n7.5,8\n8,9,5\n", 4],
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
