/**
 * The steps of `prepare.ts` for a list of pairs that is never spread out into a
 * matrix. Results, notes and refusals are the same, in O((n + pairs) log n).
 */
import type { Note } from "../../options.ts";
import type { Outline, SparseRow } from "../matrix.ts";
import { namesOf, samplesNamed } from "../samples.ts";
import { noteFilling, refusalOf } from "./complete.ts";
import { Conversion, type Meaning } from "./conversion.ts";
import { knownInPairs, samplesToDrop } from "./dropping.ts";
import { IdentityWatch } from "./identities.ts";
import { noteDropped, outlineOf, samplesLeft } from "./selection.ts";

/** A matrix of which only some cells are held. */
export interface SparseMatrix {
  readonly outline: Outline;
  readonly rows: readonly SparseRow[];
  /** The distance of each pair that the rows lack, if they lack any. */
  readonly unlisted?: number;
}

/** The options that say which samples go, and what a missing pair is. */
interface Omissions {
  readonly exclude?: string | readonly string[];
  readonly missing?: number | "drop";
}

/** The list as distances, with at least one sample left. Its rows are changed in place. */
export function preparedPairs(
  given: SparseMatrix,
  { exclude = [], missing }: Omissions,
  meaning: Meaning,
  note: Note,
): SparseMatrix {
  let matrix = given;
  if (exclude.length > 0) {
    const names = namesOf(given.outline.size, given.outline.labels);
    matrix = without(samplesNamed(exclude, names, "exclude"), given);
  }
  convertAndCheck(matrix, missing, meaning, note);
  if (missing === "drop") {
    const dropped = samplesToDrop(knownInPairs(matrix.rows));
    noteDropped(dropped, matrix.outline, note);
    matrix = without(dropped, matrix);
    for (const row of matrix.rows) requireDistances(row, matrix.outline);
  }
  const lacking = matrix.rows.reduce((sum, row) => sum + lackingIn(row), 0);
  if (typeof missing !== "number" || lacking === 0) return matrix;
  noteFilling(lacking, missing, note);
  return { ...matrix, unlisted: missing };
}

/** Makes distances of the cells. Under "drop" a bad cell may yet go, so none is refused. */
function convertAndCheck(
  { outline, rows }: SparseMatrix,
  missing: Omissions["missing"],
  meaning: Meaning,
  note: Note,
): void {
  const conversion = new Conversion(outline, meaning);
  const watch = new IdentityWatch();
  try {
    for (const row of rows) {
      const { cells, columns } = row;
      const diagonal = cells.length - 1;
      watch.see(cells[diagonal], cells, 0, diagonal);
      conversion.convert(row, {
        cells,
        diagonal,
        columnAt: (at) => columns[at],
      });
      if (missing !== "drop") requireDistances(row, outline, missing);
    }
  } finally {
    // This note also comes before a refusal, which it may explain.
    if (meaning.similarity === undefined) watch.report(note);
  }
  conversion.report(note);
}

/** The matrix of the other samples, numbered afresh. */
function without(
  gone: ReadonlySet<number>,
  { outline, rows }: SparseMatrix,
): SparseMatrix {
  const kept = samplesLeft(outline.size, gone, 1);
  const numbers = new Int32Array(outline.size);
  kept.forEach((sample, index) => numbers[sample] = index);
  const keptRows = Array.from(kept, (sample, index) => {
    const row = rows[sample];
    const columns = row.columns.filter((column) => !gone.has(column));
    const cells = row.cells.filter((_, at) => !gone.has(row.columns[at]));
    return {
      ...row,
      index,
      cells,
      columns: columns.map((one) => numbers[one]),
    };
  });
  return { outline: outlineOf(outline, kept), rows: keptRows };
}

/** Refuses the row's first cell that is below 0, or is missing and has no `fill`. */
function requireDistances(
  { index, columns, cells }: SparseRow,
  { labels }: Outline,
  fill?: number,
): void {
  for (let at = 0; at < cells.length; at++) {
    // A full row has the columns 0, 1, 2 and so on.
    if (fill === undefined && columns[at] !== at) {
      throw refusalOf({ index, column: at, value: NaN }, labels);
    }
    if (cells[at] < 0) {
      throw refusalOf({ index, column: columns[at], value: cells[at] }, labels);
    }
  }
}

function lackingIn({ index, columns }: SparseRow): number {
  return index + 1 - columns.length;
}
