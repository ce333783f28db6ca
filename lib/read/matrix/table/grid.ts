import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type Matrix, type Row } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { counted, quote } from "../../../wording.ts";
import { findFrame, type Frame } from "./square_frame.ts";
import { parseCount, parseDistance } from "../../numbers.ts";
import type { Scanner } from "../../scanner.ts";
import { readTable, type Table } from "../../table/delimited.ts";
import { fold } from "../../fold.ts";

/** Reads a square CSV or TSV matrix. The rows stream, in O(n) memory. */
export async function readMatrixTable(scanner: Scanner): Promise<Matrix> {
  const table = await readTable(scanner);
  const frame = findFrame(table.sample);
  const { size, header, hasRowLabels } = frame;
  const line = header?.line ?? frame.line;
  parseCount(String(size), "columns of distances", [3, LIMITS.countries], line);
  const columnLabels = new Labels();
  for (const label of header?.labels ?? []) columnLabels.add(label, line);
  const rowLabels = new Labels();
  return {
    size,
    layout: "square",
    labels: hasRowLabels ? rowLabels.list : header && columnLabels.list,
    rows: readRows(table, frame, rowLabels),
  };
}

async function* readRows(
  table: Table,
  frame: Frame,
  labels: Labels,
): AsyncGenerator<Row> {
  const { size, indent, header, hasRowLabels } = frame;
  const names = header?.labels.every(isPlaceholder)
    ? undefined
    : header?.labels;
  const row = emptyRow(size);
  let index = 0;
  for await (const block of table.blocks) {
    for (const { cells: all, line } of block) {
      if (line < frame.line) continue;
      const cells = all.slice(Math.min(indent, all.findIndex(Boolean)));
      if (index === size) {
        throw unexpected(
          `an extra row, ${quote(cells.join(" "))}`,
          `only ${size} rows, one a column`,
          line,
        );
      }
      if (hasRowLabels) {
        labels.add(cells.shift() ?? "", line);
        if (names) requireAgreement(labels.list[index], names, index, line);
      }
      fillRow(row, cells, line, table, names);
      index++;
      yield row;
    }
  }
  if (index < size) {
    const found = `the end of the input after ${counted(index, "row")}`;
    throw unexpected(
      found,
      `${size} rows, one a column`,
      row.line ?? header?.line,
    );
  }
}

function fillRow(
  row: Row,
  cells: readonly string[],
  line: number,
  { plainNumber }: Table,
  names?: readonly string[],
): void {
  const size = row.cells.length;
  if (cells.length > size) {
    throw unexpected(`${cells.length} distances`, String(size), line);
  }
  row.line = line;
  row.isWhole = true;
  let column = 0;
  const place = (): string =>
    `in column ${names ? quote(names[column]) : column + 1}`;
  for (; column < size; column++) {
    const value = parseDistance(
      plainNumber(cells[column] ?? "", line),
      line,
      place,
    );
    row.cells[column] = value;
    if (!Number.isInteger(value)) row.isWhole = false;
  }
}

function requireAgreement(
  label: string,
  names: readonly string[],
  index: number,
  line: number,
): void {
  if (fold(label) === fold(names[index])) return;
  throw unexpected(
    `the row label ${quote(label)}`,
    `${quote(names[index])}, the label of column ${index + 1}`,
    line,
  );
}

/** R calls columns that have no names V1, V2 and so on. */
function isPlaceholder(label: string, index: number): boolean {
  return label === `V${index + 1}`;
}
