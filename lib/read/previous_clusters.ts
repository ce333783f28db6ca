/**
 * Reads the table that `--clusters` wrote in an earlier run. A spreadsheet may
 * since have added a title or columns, and sorted the rows, the header among them.
 *
 *     sample,cluster          sample,cluster_5,cluster_10
 *     elm,1                   elm,2,1
 */

import { fold } from "../typed_text.ts";
import { unexpected } from "../input_error.ts";
import {
  nameInTable,
  type PreviousClusters,
} from "../island/clusters/previous.ts";
import { TOO_LARGE } from "../limits.ts";
import { listed, quote } from "../wording.ts";
import { parseNumber } from "./numbers.ts";
import type { Table, TableReader, TableRow } from "./table/table.ts";

const NAME_HEADING = "sample";
/** The threshold is there only if the run had several. */
const CLUSTER_HEADING = /^cluster(?:_(\d[\d.e+-]*|infinity))?$/;

/** Takes the table's rows, and gives a column for each of the `thresholds`. */
export function previousReader(
  table: Table,
  thresholds: readonly number[],
): TableReader<PreviousClusters> {
  const rows: TableRow[] = [];
  return {
    firstLine: 1,
    read: (row) => rows.push(row),
    finish: () => clustersIn(rows, thresholds, table),
  };
}

function clustersIn(
  rows: readonly TableRow[],
  thresholds: readonly number[],
  { normalizeNumber }: Table,
): PreviousClusters {
  const header = rows.find(isHeader);
  if (header === undefined) {
    const wanted = `a table of clusters, headed "sample" and "cluster"`;
    throw unexpected(quote(rows[0].cells.join()), wanted, rows[0].line);
  }
  const headings = header.cells.map(fold);
  const nameColumn = headings.indexOf(NAME_HEADING);
  const numberColumns = thresholds.map((threshold) =>
    columnFor(threshold, thresholds.length, headings, header.line)
  );
  const places = new Map<string, number>();
  const columns = thresholds.map((): number[] => []);
  for (const row of rows) {
    const { cells, line } = row;
    if (row === header) continue;
    const numbers = numberColumns.map((column) =>
      normalizeNumber(cells[column] ?? "", line)
    );
    const isTitle = line < header.line &&
      numbers.map(parseNumber).every(Number.isNaN);
    if (isTitle) continue;
    const name = nameInTable(cells[nameColumn] ?? "");
    if (name === "") throw unexpected("no name", "a sample", line);
    if (places.has(name)) {
      throw unexpected(`${quote(name)} repeated`, "each sample once", line);
    }
    places.set(name, places.size);
    numbers.forEach((cell, at) => columns[at].push(clusterNumber(cell, line)));
  }
  if (places.size > 0) return { places, columns };
  throw unexpected("only a header", "a row for each sample", header.line);
}

function isHeader({ cells }: TableRow): boolean {
  const headings = cells.map(fold);
  return headings.includes(NAME_HEADING) &&
    headings.some((heading) => CLUSTER_HEADING.test(heading));
}

/** A threshold's own column or, if the table and the run have only one, the lone `cluster`. */
function columnFor(
  threshold: number,
  thresholdCount: number,
  headings: readonly string[],
  line: number,
): number {
  const given = headings.filter((heading) => CLUSTER_HEADING.test(heading));
  const isLone = given.length === 1 && given[0] === "cluster";
  const matching = isLone && thresholdCount === 1
    ? given
    : given.filter((heading) => thresholdIn(heading) === threshold);
  if (matching.length === 1) return headings.indexOf(matching[0]);
  throw unexpected(
    `the ${given.length === 1 ? "column" : "columns"} ${
      listed(given, 20, quote)
    }`,
    `one headed "cluster_${threshold}"`,
    line,
  );
}

function thresholdIn(heading: string): number {
  const text = CLUSTER_HEADING.exec(heading)?.[1];
  return text === "infinity" ? Infinity : Number(text);
}

function clusterNumber(cell: string, line: number): number {
  const number = parseNumber(cell);
  if (Number.isInteger(number) && number >= 1 && number < TOO_LARGE) {
    return number;
  }
  const found = cell === "" ? "an empty cell" : quote(cell);
  throw unexpected(found, "a cluster's number, from 1 up", line);
}
