/** A table holds a matrix as a triangle, as a square, or as one pair a line. */
import type { Matrix, Sizes } from "../../../island/matrix.ts";
import type { Scanner } from "../../scanner.ts";
import { readDelimited } from "../../table/delimited.ts";
import { mostNumbers } from "../../table/separator.ts";
import { sampleOf, type Table } from "../../table/table.ts";
import { readGrid } from "./grid.ts";
import { findPairColumns } from "./pair_columns.ts";
import { readPairs } from "./pairs.ts";
import { findSquare } from "./square_frame.ts";
import { findTriangle } from "./triangle_frame.ts";

/** Delimited text as a table of distances. */
export function openMatrixTable(scanner: Scanner): Promise<Table> {
  return readDelimited(scanner, mostNumbers);
}

/** `form` is `table` for rows and columns only. Without it, the cells tell. */
export function readMatrixTable(
  table: Table,
  sizes: Sizes,
  form?: "table" | "pairs",
): Promise<Matrix> {
  const sample = sampleOf(table);
  const known = form === "pairs" && findPairColumns(sample, true);
  if (known) return readPairs(table, known, sizes);
  const triangle = findTriangle(sample);
  if (triangle) return readGrid(table, triangle, sizes);
  const square = findSquare(sample);
  const rows = sample.filter(({ line }) => line >= square.line).length;
  const isSquare = form === "table" || (square.isSound && rows <= square.size);
  const pairs = !isSquare && findPairColumns(sample, false);
  return pairs
    ? readPairs(table, pairs, sizes)
    : readGrid(table, square, sizes);
}
