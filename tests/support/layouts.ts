/** Writes a matrix as a table, in any of the twenty layouts. */
import { LAYOUTS, linesOf } from "./files.ts";

export const EVERY_LAYOUT = [
  "square",
  "lower",
  "upper",
  "lower,diagonal",
  "upper,diagonal",
]
  .flatMap((part) =>
    ["", ",header", ",labels", ",header,labels"].map((names) => part + names)
  );

/** Without a `filler`, a triangle's other half is left out. */
export function tableOf(matrix, layout, names, filler, corner = "") {
  const words = layout.split(",");
  const cut =
    LAYOUTS[words[0] + (words.includes("diagonal") ? "WithDiagonal" : "")];
  const rows = matrix.map((row, i) => {
    const kept = new Set(cut([...row.keys()], i));
    const cells = filler === undefined
      ? cut(row, i)
      : row.map((cell, j) => kept.has(j) ? cell : filler);
    return words.includes("labels") ? [names[i], ...cells] : cells;
  });
  if (!words.includes("header")) return rows;
  return [words.includes("labels") ? [corner, ...names] : names, ...rows];
}

const TITLES = [
  [["SNP distances"]],
  [["# a comment"]],
  [["Table S1"], ["March"]],
  [["Distances", "km"]],
  [["Pairwise distances in SNPs between all of the isolates that were taken in March"]],
];

/**
 * A table of the matrix as some tool might write it, and the options that its
 * owner would give. Its `traits` say what is untidy about it.
 */
export function untidyTable(random, matrix, layout, names) {
  const [size, words] = [matrix.length, layout.split(",")];
  const traits = [
    "title",
    "left",
    "missing",
    "similar",
    "indent",
    "padded",
    "diagonal",
  ]
    .filter(() => random.next() < 0.3);
  const has = (trait) => traits.includes(trait);
  const filler = random.pick([undefined, undefined, "", "-"]);
  // With no header, a column of numbers for names could as well hold distances.
  const showsLabels = words.includes("labels") &&
    (words.includes("header") || names.every((name) => /^t/.test(name)));
  // Only labels show where a row of empty cells ends.
  const mayLeaveEmpty = filler === undefined && showsLabels;
  const code = random.pick(mayLeaveEmpty ? ["NA", "nan", ""] : ["NA", "nan"]);
  const mayBeEmpty = filler === "" || has("padded") || has("indent") ||
    (has("missing") && code === "");
  const separator = random.pick(mayBeEmpty ? ",;\t" : ",;\t ");
  const options = {};

  let cells = matrix.map((row) => [...row]);
  if (has("similar")) {
    options.similarity = 1000;
    if (matrix.flat().every((cell) => cell <= 100)) options.similarity = 100;
    cells = cells.map((row) => row.map((cell) => options.similarity - cell));
  }
  if (has("missing")) {
    // The cells of one distance go missing, so that filling them restores the matrix.
    options.missing = matrix[random.int(1, size - 1)][0];
    const gone = (i, j) => i !== j && matrix[i][j] === options.missing;
    cells = cells.map((row, i) =>
      row.map((cell, j) => gone(i, j) ? code : cell)
    );
  }
  if (has("diagonal") && words[0] === "square") {
    const blank = random.pick(
      separator === " " ? ["-", "NA"] : ["-", "NA", ""],
    );
    cells = cells.map((row, i) => row.with(i, blank));
  }
  // Beside more labels, an empty corner would pass for the start of an empty diagonal.
  const needsCorner = separator === " " || (has("left") && has("diagonal"));
  const corner = needsCorner ? "id" : random.pick(["", "id"]);
  let rows = tableOf(cells, layout, names, filler, corner);
  if (has("left") && showsLabels) {
    const top = words.includes("header") ? 1 : 0;
    const head = random.pick([
      (k) => `${k + 1}`,
      (k) => `${k + 1}:`,
      (k) => `g${k >> 1}`,
    ]);
    rows = rows.map((row, at) => [at < top ? "group" : head(at - top), ...row]);
  }
  if (has("indent")) rows = rows.map((row) => ["", ...row]);
  // Split at its spaces, the last title could be the header of a triangle that is cut short.
  const titles = separator === " " && !showsLabels
    ? TITLES.slice(0, -1)
    : TITLES;
  if (has("title")) rows = [...random.pick(titles), ...rows];
  if (has("padded")) {
    const width = Math.max(...rows.map(({ length }) => length));
    rows = rows.map((row) => [...row, ...Array(width - row.length).fill("")]);
  }
  return { text: linesOf(rows, separator), options, traits };
}
