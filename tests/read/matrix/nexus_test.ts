import { assertEquals } from "@std/assert";
import { readIsland } from "../../../mod.ts";
import { bytesOf, nexus, respellings } from "../../support/files.ts";
import {
  assertReads,
  assertRefuses,
  HALVED,
  NAMES,
} from "../../support/matrices.ts";
import { Random } from "../../support/random.ts";

const read = (text) => readIsland(bytesOf(text));
const LOWER = nexus(HALVED, "lowerWithDiagonal", NAMES);

Deno.test("every triangle is read, named by its rows or by the taxa", async () => {
  for (
    const layout of [
      "square",
      "lower",
      "upper",
      "lowerWithDiagonal",
      "upperWithDiagonal",
    ]
  ) {
    for (const hasLabels of [true, false]) {
      const text = nexus(HALVED, layout, NAMES, hasLabels);
      await assertReads(read(text), HALVED, NAMES);
      await assertReads(
        read(text.toLowerCase().replaceAll("\n", " ")),
        HALVED,
        NAMES,
      );
    }
  }
  for (const source of respellings(new Random(1), LOWER)) {
    await assertReads(readIsland(source), HALVED, NAMES);
  }
});

Deno.test("comments, quotes, other blocks and interleaving change nothing", async () => {
  const text = `#NEXUS [made [by] hand;
    matrix 1 2;]
    begin notes; text 'begin distances; matrix;'; end;
    begin distances; dimensions newtaxa ntax = 4;
    format triangle = both interleave;
    matrix
    [1] 'elm''s' 0 1.5
    'red oak' 1.5 0 [so far]
    yew 3.5 4
    ash 4 4.5

    'elm''s' 3.5 4
    'red oak' 4 4.5
    yew 0 2.5
    ash 2.5 0;
    end;
    begin trees; tree t = (a,b); end;`;
  await assertReads(read(text), HALVED, ["elm's", "red oak", "yew", "ash"]);
});

Deno.test("malformed NEXUS is refused with its cause", () =>
  assertRefuses(read, [
    [
      LOWER.replace("4.5", "?"),
      'missing distance ("?") in column "oak" of row "ash"',
    ],
    [LOWER.replace("4.5 ", ""), 'the end of the matrix in row "ash"'],
    [LOWER.replace("4.5", "4.5 1"), 'wanted ";" after 4 rows'],
    [LOWER.replace("=LOWER", "=ROUND"), "LOWER, UPPER or BOTH"],
    [LOWER.replace("MATRIX", "[MATRIX"), "an unclosed comment"],
    [LOWER.replace("NTAX=4", ""), "DIMENSIONS NTAX"],
    [LOWER.replace("DISTANCES", "SPLITS"), "NEXUS without distances"],
  ]));

Deno.test("SplitsTree's spellings, and quotes in a tree, are read", async () => {
  const island = await readIsland(
    "#nexus\nbegin trees; tree t = ('a; b':1,'c':2); end;\n" +
      "begin distances; dimensions ntax=3; format no diagonal;\n" +
      "matrix a\nb 3\nc 4 5\n; end;",
  );
  assertEquals(island.borders.map(({ toll }) => toll), [1, 2, 3]);
});

Deno.test("a number for MISSING is missing wherever it stands", async () => {
  for (const format of ["", "interleave"]) {
    for (const rows of ["b 9 0\nc 4 5 0", "b 9.0 0\nc 4 5 0"]) {
      const island = await readIsland(
        "#nexus\nbegin distances; dimensions ntax=3;\n" +
          `format missing=9 ${format}; matrix\na 0\n${rows}; end;`,
        { missing: 3 },
      );
      assertEquals(island.borders.map(({ toll }) => toll), [1, 2, 3]);
    }
  }
});
