/** Writes a matrix as a table, in any of the twenty layouts. */
import { LAYOUTS } from "./files.ts";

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
