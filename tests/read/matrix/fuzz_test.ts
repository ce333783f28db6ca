import { assert, assertEquals } from "@std/assert";
import { readIsland } from "../../../mod.ts";
import {
  contestMatrix,
  distancesIn,
  gzipped,
  LAYOUTS,
  linesOf,
  matrixOf,
  nexus,
  phylip,
  plainLabels,
  utf16,
} from "../../support/files.ts";
import { islandIn } from "../../support/matrix_file.ts";
import { fuzz, recordsOf, toNumber } from "../../support/fuzz.ts";
import { binaryTree } from "../../support/trees.ts";

function someMatrix(random) {
  const unit = random.pick([1, 1, 0.25, 1e4]);
  const toll = () => unit * random.int(1, 30);
  return matrixOf(binaryTree(random, random.int(3, 6), "random", toll));
}

const someLayout = (random) => random.pick(Object.keys(LAYOUTS));
const isBlank = (cell) => /^(|-+|na|\?)$/i.test(cell);

const matches = (cells, row, largest) =>
  cells.length === row.length &&
  row.every((value, at) =>
    Math.abs((isBlank(cells[at]) ? 0 : toNumber(cells[at])) - value) <=
      1e-9 * largest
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

fuzz("contest matrices", readIsland, (random) => {
  const cut = random.pick([LAYOUTS.square, LAYOUTS[someLayout(random)]]);
  return contestMatrix(someMatrix(random).map(cut));
}, checkCounted);

fuzz("PHYLIP", readIsland, (random) => {
  const matrix = someMatrix(random);
  const names = matrix.map((_, i) =>
    random.pick([`t${i}`, `${i}`, `E coli ${i}`, `Quercus_r${i}`]).padEnd(10)
  );
  return phylip(matrix, someLayout(random), names);
}, checkCounted);

fuzz("NEXUS", readIsland, (random) => {
  const matrix = someMatrix(random);
  return nexus(matrix, someLayout(random), plainLabels(matrix.length));
}, (text, island) => {
  // Comments and quotes have tests of their own.
  if (/['"[]/.test(text)) return;
  const [, rows] = text.match(/distances[^]*?;\s*matrix\s([^;]*)/i);
  const words = rows.split(/[ \t\n]+/).filter(Boolean);
  const matrix = distancesIn(island);
  assert(
    Object.values(LAYOUTS).some((cut) => {
      const rest = [...words];
      return matrix.every((row, i) =>
        rest.shift() === island.labels[i] &&
        matches(
          rest.splice(0, cut(row, i).length),
          cut(row, i),
          Math.max(...row),
        )
      ) && rest.length === 0;
    }),
  );
});

fuzz("squares and triangles in tables", islandIn, (random) => {
  const matrix = someMatrix(random).map(
    random.pick([LAYOUTS.square, LAYOUTS[someLayout(random)]]),
  );
  const names = plainLabels(matrix.length);
  const rows = matrix.map((row, i) => [names[i], ...row]);
  return linesOf(
    random.pick([matrix, rows, [names, ...matrix], [["", ...names], ...rows]]),
    ",",
  );
}, (text, island) => {
  const matrix = distancesIn(island);
  const readings = [...",;\t "].map((separator) => recordsOf(text, separator));
  const largest = Math.max(...matrix.flat());
  // From the end, a row is its cells, with or without its 0, after at most a label.
  const isIn = (records, cut) => {
    const rest = records.map((cells) => cells.filter((cell) => !isBlank(cell)));
    const fits = [...matrix.keys()].reverse().every((i) => {
      const ways = cut(matrix[i], i);
      const cells = rest.at(-1) ?? [];
      const isRow = ways.some((row) =>
        cells.length <= row.length + +(cells[0] === island.labels?.[i]) &&
        matches(cells.slice(cells.length - row.length), row, largest)
      );
      return isRow
        ? rest.pop() ?? true
        : ways.some(({ length }) => length === 0);
    });
    // Above them is no lost row. A word in the corner makes a row a header.
    return fits &&
      !rest.some((cells) =>
        cells.length > matrix.length &&
        cells.every((cell) => toNumber(cell) >= 0)
      );
  };
  assert(
    [
      (row, i) => [row, row.toSpliced(i, 1)],
      (row, i) => [row.slice(0, i + 1), row.slice(0, i)],
      (row, i) => [row.slice(i), row.slice(i + 1)],
    ].some((cut) => readings.some((records) => isIn(records, cut))) ||
      holdsPairs(text, island),
  );
});

/** Every line with a distance gives that of its two names. */
function holdsPairs(text, island) {
  const matrix = distancesIn(island);
  const pairs = recordsOf(text).map((cells) => cells.filter(Boolean)).filter((
    cells,
  ) => toNumber(cells[2]) >= 0);
  return pairs.length >= matrix.length * (matrix.length - 1) / 2 &&
    pairs.every(([a, b, cell]) => {
      const [i, j] = [a, b].map((name) => island.labels?.indexOf(name));
      return matches([cell], [matrix[i]?.[j]], Math.max(...matrix.flat()));
    });
}

fuzz("pairs", islandIn, (random) => {
  const cut = LAYOUTS[someLayout(random)];
  const rows = someMatrix(random).flatMap((row, i) =>
    cut(row.map((cell, j) => [`t${i}`, `t${j}`, cell]), i)
  );
  return linesOf(random.shuffled(rows), ",");
}, (text, island) => assert(holdsPairs(text, island)));

fuzz(
  "gzip and UTF-16",
  readIsland,
  (random) =>
    gzipped(utf16(`\ufeff${phylip(someMatrix(random), someLayout(random))}`)),
  async (_, island, original) =>
    assertEquals(island, await readIsland([original])),
);
