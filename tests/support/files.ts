/** Writes inputs, and reads them in this process, which is quick. */
import { fitMatrix } from "../../lib/island/exact/exact_method.ts";
import { readGradebook } from "../../lib/read/students/gradebook.ts";
import { readMatrixTable } from "../../lib/read/matrix/table/grid.ts";
import { readSource } from "../../lib/read/source.ts";
import { times } from "./random.ts";
import { rowsOf } from "./trees.ts";

export const bytesOf = (text) => [new TextEncoder().encode(text)];

/** The bytes in pieces of up to `most`, some of them empty. */
export function* chunked(random, bytes, most) {
  for (let at = 0; at < bytes.length;) {
    yield bytes.subarray(at, at += random.int(0, most));
  }
}

/** The same words and lines, saved and delivered in other ways. */
export function respellings(random, text) {
  return [
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    text.replaceAll(" ", "\t"),
    text.replaceAll(" ", " \t ").replaceAll("\n", " \n\n \t\n  "),
    `\ufeff${text}`,
    `\n\n${text.trimEnd()}`,
  ].flatMap((spelling) =>
    [1, 3, 100].map((most) => chunked(random, bytesOf(spelling)[0], most))
  );
}

export const linesOf = (rows, separator = " ") =>
  rows.map((cells) => `${cells.join(separator)}\n`).join("");

export const contestMatrix = (matrix) => linesOf([[matrix.length], ...matrix]);

export const contestStudents = (students) =>
  linesOf([
    [students.length],
    ...students.map(({ name, scores }) => [name, ...scores]),
  ]);

/** The cells of row `i` that each PHYLIP layout holds. */
export const LAYOUTS = {
  square: (row) => row,
  lower: (row, i) => row.slice(0, i),
  upper: (row, i) => row.slice(i + 1),
  lowerWithDiagonal: (row, i) => row.slice(0, i + 1),
  upperWithDiagonal: (row, i) => row.slice(i),
};

export const plainLabels = (size) => times(size, (k) => `t${k + 1}`);

export function phylip(matrix, layout, labels = plainLabels(matrix.length)) {
  return contestMatrix(
    matrix.map((row, i) => [labels[i], ...LAYOUTS[layout](row, i)]),
  );
}

export const matrixOf = (tree) => [...rowsOf(tree)];

/** The distances in a result, to compare with those that went in. */
export function distancesIn({ seaside, borders }) {
  const edges = borders.map(({ from, to, toll }) => [from - 1, to - 1, toll]);
  return matrixOf({ size: seaside, edges });
}

export function tableIsland(source) {
  return readSource(
    source,
    {
      text: async (scanner) =>
        (await fitMatrix(await readMatrixTable(scanner))).island,
    },
  );
}

/** The students of a table, its subjects and the notes on it. */
export async function gradebook(source, choice = {}, isStrict = false) {
  const { roster, subjects, notes } = await readSource(
    source,
    { text: (scanner) => readGradebook(scanner, choice, isStrict) },
  );
  const students = times(roster.size, (k) => ({
    name: roster.names.text(k),
    scores: subjects.map((_, s) =>
      roster.marks[k * subjects.length + s] / 10 ** roster.places
    ),
  }));
  return { students, subjects, notes: notes.join("\n") };
}
