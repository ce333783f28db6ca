/**
 * Damages good inputs, and cuts them into random chunks. A reader must refuse
 * the result, or give what a naive reading of that very text bears out.
 * FUZZ_ROUNDS=200000 makes it a long run.
 */
import { assert, assertEquals } from "@std/assert";
import papa from "papaparse";
import { InputError, readIsland, readStudents } from "../../mod.ts";
import {
  bytesOf,
  chunked,
  contestMatrix,
  contestStudents,
  distancesIn,
  gradebook,
  LAYOUTS,
  linesOf,
  matrixOf,
  phylip,
  plainLabels,
  tableIsland,
} from "../support/files.ts";
import { Random, times } from "../support/random.ts";
import { binaryTree } from "../support/trees.ts";

const ROUNDS = Number(Deno.env.get("FUZZ_ROUNDS") ?? 600);
const PIECES = [
  ...' \t\n\r,;"0019.-+ex\0\x1bé\xa0\ufeff',
  ...["\r\n", "NA", "e-3", "e+400", "00000000000", "99999999999999999"],
];

function damaged(random, text) {
  const bytes = [...bytesOf(text)[0]];
  for (let blows = random.int(1, 3); blows > 0; blows--) {
    const at = random.int(0, bytes.length);
    const from = random.int(0, bytes.length);
    const inserted = random.pick([
      [],
      [random.int(0, 255)],
      bytes.slice(from, from + random.int(1, 20)),
      ...times(4, () => bytesOf(random.pick(PIECES))[0]),
    ]);
    bytes.splice(at, random.pick([0, 0, 0, 1, 1, 9]), ...inserted);
  }
  return Uint8Array.from(bytes);
}

function fuzz(name, read, make, check) {
  const attempt = (source) =>
    read(source).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      assert(!/[^\P{Cc}\n]/u.test(error.message), error.message);
    });
  Deno.test(`fuzz: ${name}`, async () => {
    let accepted = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = new Random(seed);
      const bytes = damaged(random, make(random));
      const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
      try {
        const result = await attempt([bytes]);
        assertEquals(await attempt(chunked(random, bytes, 30)), result);
        if (result === undefined) continue;
        check(text, result);
        accepted++;
      } catch (cause) {
        throw new Error(`seed ${seed}: ${JSON.stringify(text)}`, { cause });
      }
    }
    assert(accepted > ROUNDS / 50, `only ${accepted} were accepted`);
  });
}

function someMatrix(random) {
  const unit = random.pick([1, 1, 0.25, 1e4]);
  const toll = () => unit * random.int(1, 30);
  return matrixOf(binaryTree(random, random.int(3, 6), "random", toll));
}

const someStudents = (random) =>
  times(random.int(1, 5), (k) => ({
    name: random.pick(["ada", "李明", "bo"]) + k,
    scores: times(3, () => random.int(0, 300) / random.pick([1, 2])),
  }));

const toNumber = (cell) => Number(cell?.trim().replace(",", ".") || NaN);

const matches = (cells, row, largest) =>
  cells.length === row.length &&
  row.every((value, at) =>
    Math.abs(toNumber(cells[at]) - value) <= 1e-9 * largest
  );

/** The text is the count and then, in some layout, each label and its row. */
function checkCounted(text, island) {
  const matrix = distancesIn(island);
  const largest = Math.max(...matrix.flat());
  const isIn = (cut) => {
    let rest = text;
    const take = () => {
      const [taken, word] = rest.match(/\s*(\S*)/);
      rest = rest.slice(taken.length);
      return word;
    };
    return Number(take()) === matrix.length && matrix.every((row, i) => {
      const label = island.labels?.[i] ?? "";
      if (!rest.trimStart().startsWith(label)) return false;
      rest = rest.trimStart().slice(label.length);
      return matches(cut(row, i).map(take), cut(row, i), largest);
    }) && rest.trim() === "";
  };
  assert(Object.values(LAYOUTS).some(isIn));
}

function recordsOf(text) {
  return papa.parse(text, { delimiter: ",", newline: "\n" }).data
    .map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean));
}

fuzz(
  "contest matrices",
  readIsland,
  (random) => contestMatrix(someMatrix(random)),
  checkCounted,
);

fuzz("PHYLIP", readIsland, (random) => {
  const matrix = someMatrix(random);
  const names = matrix.map((_, i) =>
    random.pick([`t${i}`, `${i}`, `E coli ${i}`, `Quercus_r${i}`]).padEnd(10)
  );
  return phylip(matrix, random.pick(Object.keys(LAYOUTS)), names);
}, checkCounted);

fuzz("matrix tables", tableIsland, (random) => {
  const matrix = someMatrix(random);
  const names = plainLabels(matrix.length);
  const rows = matrix.map((row, i) => [names[i], ...row]);
  const table = random.pick([matrix, rows, [names, ...matrix], [
    ["", ...names],
    ...rows,
  ]]);
  return linesOf(table, ",");
}, (text, island) => {
  const matrix = distancesIn(island);
  const size = matrix.length;
  const records = recordsOf(text).map((cells) => cells.filter(Boolean));
  for (const [i, cells] of records.slice(-size).entries()) {
    assert(cells.length <= size + 1);
    assert(matches(cells.slice(-size), matrix[i], Math.max(...matrix.flat())));
  }
  // Above them is no lost row. A word in the corner makes a row a header.
  const isRow = (cells) =>
    cells.length > size && cells.every((cell) => toNumber(cell) >= 0);
  assert(!records.slice(0, -size).some(isRow));
});

fuzz(
  "contest students",
  readStudents,
  (random) => contestStudents(someStudents(random)),
  (text, students) => {
    const [count, ...rows] = text.split("\n")
      .map((line) => line.match(/[^ \t]+/g)).filter(Boolean);
    assertEquals(Number(count.join(" ")), students.length);
    assertEquals(
      students,
      rows.map(([name, ...scores]) => ({
        name,
        scores: scores.map((score) => Math.abs(Number(score))),
      })),
    );
  },
);

fuzz(
  "gradebooks",
  (source) => gradebook(source, { name: "name", subjects: "a,b,c" }),
  (random) =>
    linesOf([
      ["name", "a", "b", "c"],
      ...someStudents(random).map(({ name, scores }) => [name, ...scores]),
    ], ","),
  (text, { students }) => {
    const records = recordsOf(text);
    const folded = records.map((cells) =>
      cells.map((cell) => cell.replace(/\p{C}/gu, "").trim().toLowerCase())
    );
    const top = folded.findIndex((cells) =>
      ["name", "a", "b", "c"].every((heading) => cells.includes(heading))
    );
    const header = folded[top];
    const expected = records.slice(top + 1).map((cells) => ({
      name: cells[header.indexOf("name")],
      scores: ["a", "b", "c"].map((subject) =>
        Math.abs(toNumber(cells[header.indexOf(subject)]))
      ),
    })).filter(({ scores }) => !scores.includes(NaN));
    assertEquals(students, expected);
  },
);
