/** Writes inputs, and reads them in this process, which is quick. */
import { islandJob } from "../../lib/api/reconstruct.ts";
import { readDelimited } from "../../lib/read/csv/delimited.ts";
import { gradebookReader } from "../../lib/read/gradebook/gradebook.ts";
import { parseLayout } from "../../lib/read/matrix/layout/layout.ts";
import { matrixReader } from "../../lib/read/matrix/table.ts";
import { readMatrixText } from "../../lib/read/matrix/text.ts";
import { readTable } from "../../lib/read/table/table.ts";
import { readWorkbook } from "../../lib/read/workbook/workbook.ts";
import { asProperty, spelled } from "../../lib/options.ts";
import { readSource } from "../../lib/read/source.ts";
import { InputError } from "../../mod.ts";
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

export function nexus(matrix, layout, labels, hasLabels = true) {
  const triangle = layout === "square"
    ? "BOTH"
    : layout.slice(0, 5).toUpperCase();
  const diagonal = layout.length === 5 ? "NODIAGONAL" : "DIAGONAL";
  const rows = matrix.map((
    row,
    i,
  ) => [hasLabels ? labels[i] : "", ...LAYOUTS[layout](row, i)]);
  return `#NEXUS\nBEGIN TAXA;\nDIMENSIONS NTAX=${matrix.length};\n` +
    `TAXLABELS ${labels.join(" ")};\nEND;\nBEGIN DISTANCES;\n` +
    `FORMAT TRIANGLE=${triangle} ${diagonal} ${
      hasLabels ? "" : "NO"
    }LABELS;\n` +
    `MATRIX\n${linesOf(rows)};\nEND;\n`;
}

export const gzipped = (data) =>
  new Response(
    new Blob([data]).stream().pipeThrough(new CompressionStream("gzip")),
  ).bytes();

/** Little-endian, with no BOM unless the text starts with one. */
export const utf16 = (text) =>
  new Uint8Array(
    Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer,
  );

/** The result, or the refusal. Any other exception fails the test. */
export const outcome = (promise) =>
  promise.catch((error) => {
    if (error instanceof InputError) return error;
    throw error;
  });

export const matrixOf = (tree) => [...rowsOf(tree)];

/** The distances in a result, to compare with those that went in. */
export function distancesIn({ seaside, borders }) {
  const edges = borders.map(({ from, to, toll }) => [from - 1, to - 1, toll]);
  return matrixOf({ size: seaside, edges });
}

/** As the program reads a table; with `detects`, as it reads any file. */
export function tableIsland(
  source,
  { detects, isFast = true, separator, ...options } = {},
) {
  const job = islandJob(options);
  const choice = {
    ...options,
    layout: options.layout && parseLayout(options.layout),
  };
  const read = (table) => {
    const reader = matrixReader(table, choice, job);
    if (!isFast) reader.readLine = undefined;
    return readTable(table, reader);
  };
  return readSource(source, {
    text(scanner) {
      const asTable = async () =>
        read(await readDelimited(scanner, "matrix", separator));
      return detects
        ? readMatrixText(scanner, choice, job, asTable)
        : asTable();
    },
    workbook: async (chunks) =>
      read(await readWorkbook(chunks, undefined, 0, job.note)),
  });
}

/** The students of a table, its subjects and the notes on it. */
export async function gradebook(source, choice = {}, isStrict = false) {
  const notes = [];
  const note = (text) => notes.push(text);
  const read = (table) =>
    readTable(table, gradebookReader(table, { ...choice, isStrict, note }));
  const { roster, subjects } = await readSource(source, {
    text: async (scanner) => read(await readDelimited(scanner, "gradebook")),
    workbook: async (chunks) =>
      read(await readWorkbook(chunks, choice.sheet, 0, note)),
  });
  const students = times(roster.size, (k) => ({
    name: roster.names.text(k),
    scores: subjects.map((_, s) =>
      roster.marks[k * subjects.length + s] / 10 ** roster.places
    ),
  }));
  return { students, subjects, notes: spelled(notes.join("\n"), asProperty) };
}
