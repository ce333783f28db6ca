/** Every way to write a matrix gives it back, with ties, twins and any names. */
import { assert, assertEquals, assertRejects } from "@std/assert";
import { InputError, islandFromRows, readIsland } from "../../../mod.ts";
import {
  distancesIn,
  LAYOUTS,
  linesOf,
  matrixOf,
} from "../../support/files.ts";
import { islandIn, offersIn, reading } from "../../support/matrix_file.ts";
import { EVERY_LAYOUT, tableOf, untidyTable } from "../../support/layouts.ts";
import { labelled } from "../../support/matrices.ts";
import { Random, times } from "../../support/random.ts";
import { binaryTree } from "../../support/trees.ts";

const ROUNDS = Number(Deno.env.get("FUZZ_ROUNDS") ?? 60);

function someMatrix(random, size) {
  const [least, most] = [random.int(0, 1), random.pick([2, 30])];
  const unit = random.pick([1, 1, 0.25]);
  return matrixOf(
    binaryTree(random, size, "random", () => unit * random.int(least, most)),
  );
}

function namings(random, size) {
  const [from, step] = [random.pick([0, 1, 101]), random.pick([1, 7])];
  const words = times(size, (i) => `t${i}`);
  const numbers = times(size, (i) => `${from + step * i}`);
  const at = random.int(0, size - 1);
  return [words, numbers, words.with(at, "NA"), numbers.with(at, "NA")];
}

async function assertRoundTrip(random, matrix, layout, names) {
  const filler = random.pick([undefined, "", "-"]);
  const separator = random.pick(filler === "" ? ",;\t" : ",;\t ");
  const corner = separator === " " ? "id" : random.pick(["", "id"]);
  const text = linesOf(
    tableOf(matrix, layout, names, filler, corner),
    separator,
  );
  const isNamed = /header|labels/.test(layout);
  const wanted = [isNamed ? names : undefined, matrix];
  const shown = `${layout}\n${text.slice(0, 400)}`;
  const told = await reading(text, { layout });
  assertEquals([shown, told.result, told.said], [shown, wanted, ""]);

  await assertReadOrAsked(text, {}, wanted, shown);
  return text.length;
}

/**
 * The text gives what is wanted, or else no result and a question, one of whose
 * answers does. Returns whether it asked.
 */
async function assertReadOrAsked(text, options, wanted, shown) {
  const { result, said } = await reading(text, options);
  if (result) {
    assertEquals([shown, result], [shown, wanted]);
    return false;
  }
  const answers = await Promise.all(
    offersIn(said).map((offer) => reading(text, { ...options, ...offer })),
  );
  const results = answers.map(({ result }) => JSON.stringify(result));
  assert(results.includes(JSON.stringify(wanted)), shown + said);
  return true;
}

Deno.test("each of the twenty layouts is read, or asked about", async () => {
  assertEquals(EVERY_LAYOUT.length, 20);
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = new Random(seed);
    const matrix = someMatrix(random, random.int(3, 8));
    for (const layout of EVERY_LAYOUT) {
      for (const names of namings(random, matrix.length)) {
        await assertRoundTrip(random, matrix, layout, names);
      }
    }
  }
});

Deno.test("each layout is read or asked about with a title, more labels, missing cells or similarities", async () => {
  const met = new Set();
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = new Random(seed);
    const size = random.int(5, 9);
    const matrix = matrixOf(
      binaryTree(random, size, "random", () => random.int(1, 40) / 4),
    );
    const [words, numbers] = namings(random, size);
    for (const layout of EVERY_LAYOUT) {
      for (const names of [words, numbers]) {
        const { text, options, traits } = untidyTable(
          random,
          matrix,
          layout,
          names,
        );
        const isNamed = /header|labels/.test(layout);
        const wanted = [isNamed ? names : undefined, matrix];
        const shown = `${layout} ${JSON.stringify(options)}\n${text}`;
        traits.forEach((trait) => met.add(trait));
        const isAsked = await assertReadOrAsked(text, options, wanted, shown);
        const needsNoFlag = /square|diagonal|header,labels/.test(layout) ||
          (isNamed && names === words);
        // Beside an empty diagonal, an empty corner and numbers for names may be a first sample.
        const hidesCorner = names === numbers && traits.includes("diagonal") &&
          layout.startsWith("square");
        assert(!(isAsked && needsNoFlag && !hidesCorner), shown);
      }
    }
  }
  assertEquals(met.size, 7);
});

Deno.test("each layout is read past the first 64 KiB, where the fast path reads", async () => {
  const random = new Random(1);
  const matrix = matrixOf(
    binaryTree(random, 420, "random", () => random.int(1, 99) / 4),
  );
  for (const [at, layout] of EVERY_LAYOUT.entries()) {
    const names = namings(random, matrix.length)[at % 4];
    assert(
      await assertRoundTrip(random, matrix, layout, names) > 2 ** 18 + 2 ** 16,
    );
  }
});

Deno.test("below a count, each layout is read with any names or none", async () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const matrix = someMatrix(random, random.int(5, 9));
    const [words, numbers] = namings(random, matrix.length);
    for (const cut of Object.values(LAYOUTS)) {
      for (const names of [undefined, words, numbers]) {
        const rows = names ? labelled(matrix.map(cut), names) : matrix.map(cut);
        const text = `${matrix.length}\n${linesOf(rows, " ")}`;
        const island = await readIsland(text);
        assertEquals([text, distancesIn(island), island.labels], [
          text,
          matrix,
          names,
        ]);
      }
    }
  }
});

Deno.test("small tables and lists are read as their owners mean them", async () => {
  const [abc, triple] = [[..."abc"], [[0, 3, 4], [3, 0, 5], [4, 5, 0]]];
  const cases = [
    ["EU,NA,SA\n0\n3,0\n4,5,0\n", ["EU", "NA", "SA"], triple],
    ["a,b,c\n,,\n4,,\n0,4,\n", abc, [[0, 4, 0], [4, 0, 4], [0, 4, 0]]],
    ["Distances\n0 3 4\n3 0 5\n4 5 0\n", undefined, triple],
    ["Distances\n3\na\nb 3\nc 4 5\n", abc, triple],
    ["a\nb 3\nc 4 5\n", abc, triple],
    ["distance,from,to\n3,a,b\n4,a,c\n5,b,c\n", abc, triple],
    ["from,distance,to\n1,3,2\n1,4,3\n2,5,3\n", [..."123"], triple],
    ["3,a,b\n4,a,c\n5,b,c\n", abc, triple],
    [",,1,2,3\n1,a,,,\n2,b,3,,\n3,c,4,5,\n", abc, triple],
    ["No.,Species,1,2\n1.,a\n2.,b,3\n3.,c,4,5\n", abc, triple],
    [",1,2,3\na,0,3,4\nb,3,0,5\nc,4,5,0\n", abc, triple],
    ["  a b\nb 3\nc 4 5\n", abc, triple],
    ["  1 2\n2 3\n3 4 5\n", [..."123"], triple],
  ];
  for (const [text, ...wanted] of cases) {
    assertEquals([text, (await reading(text)).result], [text, wanted]);
  }
});

Deno.test("where no layout fits, the message is about the real trouble", async () => {
  const cases = [
    [
      ",a,b,c,d\na,0\nb,0.31,0\nc,0.72,0.83,0\nd,0.84,0.95,0",
      "line 5: found a row that is cut short",
    ],
    [
      ",a,b,c\na,0,,\nb,3,0,\nc,4,0,\n",
      "line 4: found a row that is cut short",
    ],
    [",a,b,c\na,-,,\nb,0.03*,-,\nc,0.04,0.05,-\n", 'without the "*"'],
    ["a,b,3%\na,c,4%\nb,c,5%\n", 'without the "%"'],
    ["a,0\nb,inf,0\nc,4,5,0\n", 'line 2: found "inf"'],
    ["a,0\nb,3,0\nc,4,5,0\n,7,5,0,0\n", "line 4: found an empty label"],
    ["a,0,x,4\nb,3,0,5\nc,4,5,0\n", 'line 1: found "x"'],
  ];
  for (const [text, message] of cases) {
    await assertRejects(
      () => islandIn(text, { method: "nj" }),
      InputError,
      message,
    );
  }
});

Deno.test("rows of numbers and nulls are read as their text is", () => {
  const random = new Random(2);
  const matrix = someMatrix(random, 6);
  const [names] = namings(random, 6);
  for (const layout of EVERY_LAYOUT) {
    const rows = [
      ["A title"],
      [],
      ...tableOf(matrix, layout, names, null, null),
    ];
    assertEquals(
      distancesIn(islandFromRows(rows, { layout, skip: 1 })),
      matrix,
      layout,
    );
  }
});

Deno.test("a first column that repeats a header of numbers by chance is a question", async () => {
  const wanted = [["0", "1", "2"], [[0, 1, 2], [1, 0, 3], [2, 3, 0]]];
  assert(await assertReadOrAsked("0,1,2\n0\n1,0\n2,3,0\n", {}, wanted, ""));
});
