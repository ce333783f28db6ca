/**
 * Reads the table that `--clusters` wrote in an earlier run. A spreadsheet may
 * since have added a title or columns, and sorted the rows, the header among them.
 *
 *     sample,cluster          sample,cluster_5,cluster_10
 *     elm,1                   elm,2,1
 */

import { fold } from "../fold.ts";
import { unexpected } from "../input_error.ts";
import {
  nameInTable,
  type PreviousClusters,
} from "../island/clusters/previous.ts";
import { listed, quote } from "../wording.ts";
import type { TableReader, TableRow } from "./table/table.ts";

const NAME_HEADING = "sample";
/** The threshold is there only if the run had several. */
const CLUSTER_HEADING = /^cluster(?:_(\d[\d.e+-]*))?$/;
/** A spreadsheet may show a whole number with decimals. */
const CLUSTER_NUMBER = /^([1-9]\d{0,14})(?:[.,]0+)?$/;

/** Takes the table's rows, and gives a column for each of the `thresholds`. */
export function previousReader(
  thresholds: readonly number[],
): TableReader<PreviousClusters> {
  const rows: TableRow[] = [];
  return {
    firstLine: 1,
    read: (row) => rows.push(row),
    finish: () => clustersIn(rows, thresholds),
  };
}

function clustersIn(
  rows: readonly TableRow[],
  thresholds: readonly number[],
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
    const isTitle = line < header.line &&
      numberColumns.every((column) => !CLUSTER_NUMBER.test(cells[column]));
    if (row === header || isTitle) continue;
    const name = nameInTable(cells[nameColumn] ?? "");
    if (name === "") throw unexpected("no name", "a sample", line);
    if (places.has(name)) {
      throw unexpected(`${quote(name)} repeated`, "each sample once", line);
    }
    places.set(name, places.size);
    numberColumns.forEach((column, at) =>
      columns[at].push(clusterNumber(cells[column] ?? "", line))
    );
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
    : given.filter((heading) =>
      Number(CLUSTER_HEADING.exec(heading)?.[1]) === threshold
    );
  if (matching.length === 1) return headings.indexOf(matching[0]);
  throw unexpected(
    `the ${given.length === 1 ? "column" : "columns"} ${
      listed(given, 20, quote)
    }`,
    `one headed "cluster_${threshold}"`,
    line,
  );
}

function clusterNumber(cell: string, line: number): number {
  const digits = CLUSTER_NUMBER.exec(cell)?.[1];
  if (digits !== undefined) return Number(digits);
  const found = cell === "" ? "an empty cell" : quote(cell);
  throw unexpected(found, "a cluster's number, from 1 up", line);
}
