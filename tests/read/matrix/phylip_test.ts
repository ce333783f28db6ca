import { assertEquals, assertRejects } from "@std/assert";
import { InputError, readIsland } from "../../../mod.ts";
import {
  bytesOf,
  chunked,
  contestMatrix,
  LAYOUTS,
  matrixOf,
  phylip,
  respellings,
  utf16,
} from "../../support/files.ts";
import {
  assertReads,
  assertRefuses,
  HALVED,
  NAMES,
  WHOLE,
} from "../../support/matrices.ts";
import { withAdviceTried } from "../../support/matrix_file.ts";
import { Random } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const CONTEST = contestMatrix(WHOLE);

const counted = (text, options) => withAdviceTried(readIsland, text, options);

Deno.test("line ends, blanks, a BOM and chunk boundaries change nothing", async () => {
  for (const source of respellings(new Random(1), CONTEST)) {
    await assertReads(readIsland(source), WHOLE);
  }
});

Deno.test("a CRLF cut in two is still one line end", async () => {
  const [bytes] = bytesOf("3\r\n\r\n0 3 4\r\n3 0 5\r\n4 x 0\r\n");
  const source = chunked(new Random(1), bytes, 1);
  const error = await assertRejects(() => readIsland(source), InputError);
  assertEquals(error.line, 5);
});

Deno.test("a CRLF cut in two is one line end in UTF-16, whose half characters give empty chunks", async () => {
  const bytes = utf16("\ufeff3\r\n0 3 4\r\n3 0 5\r\n4 x 0\r\n");
  const source = Array.from(bytes, (byte) => Uint8Array.of(byte));
  const error = await assertRejects(() => readIsland(source), InputError);
  assertEquals(error.line, 4);
});

Deno.test("a line may be longer than the reader's window", async () => {
  const [bytes] = bytesOf(CONTEST.replace("9 5 0", `9${" ".repeat(6e5)}5 0`));
  await assertReads(readIsland([bytes.slice(0, 5e5), bytes.slice(5e5)]), WHOLE);
});

Deno.test("every spelling of a number is read", async () => {
  const spellings = [
    ...["7", "42", "123", "1234", "12345", "123456789", "4294967297"],
    ...["999999999999998", "0007", "+7", "7.", ".5", "0.25", "2.50", "5e0"],
    ...["9.3e-05", "1.5E+3", "1e-30", `0.5${"0".repeat(400)}1`],
    `${"0".repeat(40)}12`,
  ];
  for (const text of spellings) {
    const { borders } = await counted(
      `3\n0 ${text} ${text}\n${text} 0 ${text}\n${text} ${text} 0\n`,
    );
    assertEquals(borders[0].toll, Number(text) / 2);
  }
});

Deno.test("a malformed contest matrix is refused with its line and cause", () =>
  assertRefuses(counted, [
    ["", "found empty input"],
    [" \n\n", "found empty input"],
    ["four\n", 'line 1: found "four", wanted the number of samples'],
    ["2\n0 1\n1 0\n", "at least 3"],
    ["4\n", "the end of the input after 0 rows, wanted 4 rows"],
    [CONTEST.replace("8 9 5 0\n", ""), "after 3 rows, wanted 4 rows"],
    [`${CONTEST}1 2 3 4\n`, "line 6: found an extra row"],
    [CONTEST.replace("8 9\n", "8\n"), "line 3: found 3 distances in row 2"],
    [CONTEST.replace("8 9\n", "8 9 1\n"), "line 3: found 5 distances in row 2"],
    [CONTEST.replace("0 5", "0 -5"), "wanted a distance that is not negative"],
    [CONTEST.replace("0 5", "0 five"), 'line 4: found "five" in column 4'],
    [CONTEST.replace("0 5", "0 5:"), 'line 4: found "5:" in column 4'],
    [CONTEST.replace("0 5", "0 5e+"), 'line 4: found "5e+" in column 4'],
    [CONTEST.replace("0 5", "0 NaN"), "line 4: found a missing distance"],
    [CONTEST.replace("0 5", "1 5"), "d(3,3) = 1, but the diagonal must be 0"],
    [
      CONTEST.replace("9 5 0", "9 6 0"),
      "line 5: found d(4,3) = 6, but the cells before it require 5, as in d(3,4)",
    ],
    [
      "3\n0 1 9\n1 0 2\n9 2 0\n",
      "= 2, but the cells before it require at least 8",
    ],
    [
      "3\n0 1 2\n1 0 9\n2 9 0\n",
      "= 9, but the cells before it require at most 3",
    ],
    ["PK\x03\x04", "save the sheet as CSV"],
  ]));

Deno.test("a refusal tells rounding from estimation", () =>
  assertRefuses(counted, [
    [
      "4\na\nb 0.333333\nc 0.777778 0.888889\nd 0.888889 1.000001 0.555556\n",
      "That looks like rounding: try tolerance: 1e-5.",
    ],
    ["4\na\nb 0.3\nc 0.7 0.8\nd 0.8 1.1 0.5\n", 'method: "nj"'],
  ]));

Deno.test("PHYLIP is read in every layout, under every kind of name", async () => {
  const relaxed = [
    NAMES,
    ["1", "2", "3", "4"],
    ["10", "0.5", "1e3", "7"],
    ["Quercus_robur_subsp_robur", "栎", "x", "Taxus_baccata"],
  ];
  const strict = [
    ["Q. robur", "Ulmus 2", "yew", "Fraxinus e"],
    ["elm", "oak", "yew", "E coli"],
    ["Ulmus_glab", "Quercus_ro", "Taxus_bacc", "Fraxinus_é"],
  ];
  for (const [layout, cut] of Object.entries(LAYOUTS)) {
    for (const names of relaxed) {
      const text = phylip(HALVED, layout, names);
      await assertReads(counted(text), HALVED, names);
    }
    if (layout.endsWith("WithDiagonal")) continue;
    for (const names of strict) {
      const rows = HALVED.map((row, i) =>
        names[i].padEnd(10) + cut(row, i).join(" ")
      );
      await assertReads(counted(`    4\n${rows.join("\n")}`), HALVED, names);
    }
  }
});

Deno.test("PHYLIP rows may wrap, and turn out strict late", async () => {
  const matrix = matrixOf(binaryTree(new Random(2), 17, "random"));
  const names = matrix.map((_, i) => i === 12 ? "E coli" : `t${i}`);
  for (const cut of Object.values(LAYOUTS)) {
    const rows = matrix.map((row, i) =>
      names[i].padEnd(10) +
      cut(row, i).map((cell, j) => `${j % 7 === 6 ? "\n" : " "}${cell}`).join(
        "",
      )
    );
    await assertReads(counted(`17\n${rows.join("\n")}`), matrix, names);
  }
});

Deno.test("malformed PHYLIP is refused by name", async () => {
  const lower = phylip(HALVED, "lower", NAMES);
  await assertRefuses(counted, [
    [
      phylip(HALVED, "square", ["1", "1", "2", "3"]),
      'the label "1" repeated',
    ],
    [lower.replace("yew", "oak"), 'line 4: found the label "oak" repeated'],
    [lower.replace("3.5 4", "3.5"), 'line 4: found 1 distance in row "yew"'],
    [
      lower.replace("3.5 4\nash", "3.5\nAsh"),
      "wanted 2 in a PHYLIP lower triangle",
    ],
    ["3\nalphabetically 0 3 x\n", 'found "x" in column 3'],
    [lower.replace("4.5", "NA"), "line 5: found a missing distance"],
  ]);
  await assertReads(counted(lower, { input: "phylip" }), HALVED, NAMES);
  await assertRefuses((input) => counted(lower, { input }), [
    ["contest", 'line 2: found "elm" in column 1'],
    ["table", "wanted one of contest, phylip, nexus"],
  ]);
  const latin1 = Uint8Array.from(
    lower.replace("yew", "y\xe9w"),
    (letter) => letter.charCodeAt(0),
  );
  const error = await assertRejects(
    () => readIsland([latin1]),
    InputError,
    "the encoding option",
  );
  assertEquals(error.line, 4);
});

Deno.test("a triangle after a count needs no labels", async () => {
  for (const matrix of [WHOLE, HALVED]) {
    for (const cut of Object.values(LAYOUTS)) {
      const text = contestMatrix(matrix.map(cut));
      await assertReads(counted(text), matrix);
      await assertReads(counted(text, { input: "contest" }), matrix);
    }
  }
});

Deno.test("comments come first, and names end at a tab or after ten bytes", async () => {
  const cases = [
    ["# k=31\n#\n3\na\nb 3\nc 4 5\n", ["a", "b", "c"], [3, 4, 5]],
    ["3\nE. coli K-12\nE. coli O157\t3\nS. enterica\t4\t5\n", [
      "E. coli K-12",
      "E. coli O157",
      "S. enterica",
    ], [3, 4, 5]],
    ["3\nA         \nThé verte 14\nCafé noir 15 3\n", [
      "A",
      "Thé verte",
      "Café noir",
    ], [14, 15, 3]],
    ["3\na nan 3 4\nb 3 NaN 5\nc 4 5 NA\n", ["a", "b", "c"], [3, 4, 5]],
  ];
  for (const [text, names, [x, y, z]] of cases) {
    await assertReads(counted(text), [[0, x, y], [x, 0, z], [y, z, 0]], names);
  }
});

Deno.test("a name that may have ten bytes or ten characters is a question", async () => {
  const text = "3\nA         \nThé verte14\nCafé noir15 3\n";
  await assertRefuses(counted, [[text, 'give input: "phylip"']]);
  await assertReads(
    counted(text, { input: "phylip" }),
    [[0, 14, 15], [14, 0, 3], [15, 3, 0]],
    ["A", "Thé verte", "Café noir"],
  );
});

Deno.test("numbers that may be names or distances are a question", async () => {
  const text = "3\n0\n1 0\n2 0 0\n";
  await assertRefuses(counted, [
    [text, 'give layout: "lower,labels"'],
    [text, 'give layout: "lower,diagonal"'],
  ]);
});

Deno.test("large numbers for names do not make a diagonal of small distances", async () => {
  const names = ["0", "100200", "100300", "100400"];
  await assertReads(counted(phylip(HALVED, "lower", names)), HALVED, names);
});

Deno.test("a missing distance is named by its two samples", () =>
  assertRefuses(counted, [
    [
      "3\nA 0 1 nan\nB 1 0 2\nC nan 2 0\n",
      'line 2: found a missing distance ("nan") in column "C" of row "A"',
    ],
  ]));

Deno.test("what is no distance matrix is called by its name", () =>
  assertRefuses(counted, [
    [">s1 elm\nACGTTGCA\n>s2\nACGTTGCC\n", "FASTA sequences"],
    [`>s1\n${"ACGT".repeat(9999)}\n`, "FASTA sequences"],
    [" 2 8\nelm       ACGTTGCA\noak       ACGTTGCC\n", "a PHYLIP alignment"],
    ["#NEXUS\nbegin data; matrix a ACGT b ACGA; end;\n", "sequences in NEXUS"],
    ["((a:1,b:2):1,c:3);\n", "a tree already"],
    ["(a,b,c);\n", "a tree already"],
    ["#mega\n!Title x;\n", "a MEGA file"],
    ["3\na 1 0.9 0.8\nb 0.9 1 0.7\nc 0.8 0.7 1\n", "similarities"],
  ]));
