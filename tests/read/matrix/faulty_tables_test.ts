/**
 * A spoilt cell must never turn a row or a column of distances into labels, nor a
 * square into pairs.
 */
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { InputError, readIsland } from "../../../mod.ts";
import { bytesOf, LAYOUTS, linesOf, outcome } from "../../support/files.ts";
import { islandIn, offersIn, reading } from "../../support/matrix_file.ts";
import { labelled } from "../../support/matrices.ts";
import { times } from "../../support/random.ts";

const MATRIX = [
  [0, 3, 7, 8, 12],
  [3, 0, 8, 9, 13],
  [7, 8, 0, 5, 9],
  [8, 9, 5, 0, 6],
  [12, 13, 9, 6, 0],
];
const NAMES = [..."abcde"];

/** The matrix in each layout, with `slip` after one cell. */
function* spoilt(slip) {
  for (const cut of Object.values(LAYOUTS)) {
    const columns = MATRIX.map((row, i) => cut([...row.keys()], i));
    for (const [i, kept] of columns.entries()) {
      for (const j of kept) {
        const cells = MATRIX.with(i, MATRIX[i].with(j, MATRIX[i][j] + slip));
        yield cells.map(cut);
        for (const filler of ["", "-"]) {
          yield cells.map((row, k) =>
            row.map((cell, at) => columns[k].includes(at) ? cell : filler)
          );
        }
      }
    }
  }
}

Deno.test("a slip in any cell of any layout is refused", async () => {
  for (const rows of [...spoilt("x"), ...spoilt("\u200b")]) {
    for (const table of [rows, [NAMES, ...rows], labelled(rows, NAMES)]) {
      const text = linesOf(table, ",");
      const read = await outcome(islandIn(text));
      assert(read instanceof InputError, text);
    }
  }
});

Deno.test("a slip in a cell below a count is refused, though an estimate would take any tree", async () => {
  for (const rows of spoilt("x")) {
    const text = `5\n${linesOf(rows, " ")}`;
    // A file that starts with a word is PHYLIP, where any word may be a name.
    if (/^5\s+\S+x/.test(text)) continue;
    await assertRejects(
      () => readIsland(bytesOf(text), { method: "nj" }),
      InputError,
    );
  }
});

Deno.test("labels that look like a spoilt 0 are still labels", async () => {
  const header = "0h,2h,4h\n";
  const named = "0h,0,3,4\n2h,3,0,5\n4h,4,5,0\n";
  for (
    const text of [
      named,
      `,${header}${named}`,
      header + named,
      `${header}0,3,4\n3,0,5\n4,5,0\n`,
      `${header}0\n3,0\n4,5,0\n`,
      "0h\n2h,3\n4h,4,5\n",
    ]
  ) assertEquals((await islandIn(text)).labels, ["0h", "2h", "4h"]);
});

Deno.test("labels that are mostly numbers are read where that is sure", async () => {
  for (
    const text of [
      "1,0\n2,3,0\nref,4,5,0\n",
      "1,2,ref\n0,3,4\n,0,5\n,,0\n",
      ",1,2,ref\n1\n2,3\nref,4,5\n",
    ]
  ) assertEquals((await islandIn(text)).labels, ["1", "2", "ref"]);
});

Deno.test("a damaged square with groups is not taken for pairs", async () => {
  for (const header of ["group,pop,A,B,C\n", ""]) {
    const { said } = await reading(
      `${header}x,A,0,1,4\nx,B,1,0,?!\ny,C,4,5,0\n`,
    );
    assertStringIncludes(said, 'found "?!"');
  }
});

Deno.test("a word for distances in a damaged square's header makes no pairs", async () => {
  const rows = "A,0,1,4\nB,1,0,5\n";
  for (
    const [text, message] of [
      [`snp-dists,A,B,C\n${rows}C,4,?!,0\n`, 'found "?!" in column "B"'],
      [`snp-dists,X,Y,Z\n${rows}C,4,5,0\n`, 'label "A", but no such column'],
      [`id,A,B,district\n${rows}district,4,5,0\nSum,5,6,9\n`, "an extra row"],
    ]
  ) {
    const { said } = await reading(text);
    assertStringIncludes(said, message);
  }
});

Deno.test("a cell that is no number is named, and makes no list", async () => {
  const stars =
    "a,,,,\nb,0.012*,,,\nc,0.05**,0.04*,,\nd,0.1***,0.09**,0.002,\n";
  const cases = [
    [`,a,b,c,d\n${stars}`, 'line 3: found "0.012*"'],
    [stars, 'line 2: found "0.012*"'],
    ["a\nb,0.1*\nc,0.2**,0.3\nd,0.4**,0.5,0.6\n", 'line 2: found "0.1*"'],
    [",a,b,c\na,0,ns,***\nb,3,0,ns\nc,4,5,0\n", 'line 2: found "ns"'],
    ["０,3,4\n3,0,5\n4,5,0\n", 'line 1: found "０"'],
    ["[0, 3, 4]\n[3, 0, 5]\n[4, 5, 0]\n", 'line 1: found "[0"'],
    ["['a', 0, 3, 4]\n['b', 3, 0, 5]\n['c', 4, 5, 0]\n", 'line 1: found "4]"'],
  ];
  for (const [text, message] of cases) {
    assertStringIncludes((await reading(text)).said, message);
  }
});

Deno.test("samples down and loci across are not taken for distances", async () => {
  for (const samples of [3, 4, 6, 50]) {
    const rows = times(
      samples,
      (k) => [`s${k}`, 1 + k % 2, 2, k === 1 ? "LNF" : 7, 4],
    );
    const text = linesOf([["FILE", "l1", "l2", "l3", "l4"], ...rows], "\t");
    const { said } = await reading(text);
    assertStringIncludes(said, "name different things");
    assertEquals(said.includes("skip"), false);
  }
});

Deno.test("a header of other names can be skipped, and one in another order cannot", async () => {
  const text = "\tA\tB\nx\t0\t3\ny\t3\t0\n";
  assertStringIncludes((await reading(text)).said, "give skip: 1");
  assertEquals((await reading(text, { skip: 1 })).result[0], ["x", "y"]);
  const { said } = await reading(",b,a,c\na,3,0,4\nb,0,3,5\nc,5,4,0\n");
  assertStringIncludes(said, "in the same order");
  assertEquals(said.includes("skip"), false);
});

Deno.test("a last row called Total is a question, where no diagonal betrays it", async () => {
  for (
    const text of [
      "a\nb,3\nc,4,5\nTotal,7,8,9\n",
      "a,3,4,7\nb,5,8\nc,9\nTotal\n",
      ",a,b,c,Total\na\nb,3\nc,4,5\nTotal,7,8,9\n",
      ",a,b,c,Total\na,0,3,4,7\nb,3,0,5,8\nc,4,5,0,9\nTotal,7,8,9,\n",
    ]
  ) {
    const { result, said } = await reading(text);
    assertEquals(result, undefined);
    const answers = await Promise.all(
      offersIn(said).map((offer) => reading(text, offer)),
    );
    assertEquals(answers.map(({ result }) => result[0].join()), [
      "a,b,c",
      "a,b,c,Total",
    ]);
  }
});

Deno.test("a column of sizes beside a triangle is a question", async () => {
  const { result: wanted } = await reading("a\nb,3\nc,4,5\n");
  for (
    const text of [
      "Pop,N,a,b,c\na,20,,,\nb,25,3,,\nc,18,4,5,\n",
      "Pop,He,a,b,c\na,0.7,-,,\nb,0.6,3,-,\nc,0.8,4,5,-\n",
      "Pop,a,b,c,N\na,,3,4,20\nb,,,5,25\nc,,,,18\n",
    ]
  ) {
    const { said } = await reading(text);
    assertStringIncludes(said, "in the header, but no such row");
    const [without, withIt] = await Promise.all(
      offersIn(said).map((offer) => reading(text, offer)),
    );
    assertEquals([without.result, withIt.result[0].length], [wanted, 4]);
  }
});

Deno.test("a diagonal that is not 0 is named as the fault, and makes no sample of the corner", async () => {
  for (const corner of ["", "Clade"]) {
    const text = `${corner},a,b,c\na,0.2,,\nb,3,0.4,\nc,4,5,0.3\n`;
    assertStringIncludes((await reading(text)).said, "diagonal must be 0");
  }
});

Deno.test("among semicolons, a point before three digits may group them", async () => {
  const { said } = await reading("a\nb;4\nc;1.250;1.252\n");
  assertStringIncludes(said, "a decimal mark or a thousands separator");
});

Deno.test("small percentages are not offered as identities", async () => {
  const { said } = await reading("a\nb,1.2%\nc,9%,9.4%\n");
  assertEquals(said.endsWith('wanted a distance, without the "%"'), true, said);
});

Deno.test("labels in the last column are named as the fault", async () => {
  for (const cut of [LAYOUTS.square, LAYOUTS.lowerWithDiagonal]) {
    const rows = MATRIX.map((row, k) => [...cut(row, k), NAMES[k]]);
    for (const header of [[], [[...NAMES, "name"]]]) {
      const { said } = await reading(linesOf([...header, ...rows], ","));
      assertStringIncludes(said, 'the label "a" after the numbers');
    }
  }
});

Deno.test("a caption below a triangle is quoted as the fault", async () => {
  const rows = labelled(MATRIX.map(LAYOUTS.lower), NAMES);
  const { said } = await reading(`${linesOf(rows, ",")}\nTable. Estimates\n`);
  assertEquals(
    said,
    'line 7: found "Table. Estimates" with no distances, wanted 5',
  );
});

Deno.test("a column of remarks beside a triangle is named as the fault", async () => {
  const text = "Fst,a,b,c,Remarks\na,,,,ok\nb,0.1,,,ok\nc,0.2,0.3,,ok\n";
  assertStringIncludes((await reading(text)).said, 'found "ok" in column 5');
});
