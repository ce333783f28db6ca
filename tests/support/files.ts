/** Writes inputs in each format, and compares results. */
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
  if (seaside === 1) return [[0]];
  const edges = borders.map(({ from, to, toll }) => [from - 1, to - 1, toll]);
  return matrixOf({ size: seaside, edges });
}
