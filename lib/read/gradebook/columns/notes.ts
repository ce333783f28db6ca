/** Tells the user where the header was found, and what was read and passed over. */
import { listed, quote } from "../../../wording.ts";
import type { TableRow } from "../../table/table.ts";
import type { Columns } from "./columns.ts";
import type { Header } from "../header/header.ts";
import { isMark, isNonStudentLabel } from "../words.ts";

/** Where the header is, and which columns were read. */
export function noteOnColumns(columns: Columns): string {
  const { header, name, subjects, within, across } = columns;
  const labels = (chosen: readonly number[]): string =>
    listed(chosen.map((at) => quote(header.labelOf(at))), Infinity);
  const sources = [
    `names from ${name.length > 0 ? labels(name) : "line numbers"}`,
    `marks from ${labels(subjects)}`,
  ];
  if (within.length > 0) sources.push(`classes from ${labels(within)}`);
  if (across.length > 0) sources.push(`sides from ${labels(across)}`);
  return `${whereIs(header)}: ${sources.join(", ")}`;
}

/**
 * A note on the titles that may really be students. With no header, any may be one
 * who has no marks. Above a header, a row with every mark may be a student who
 * was moved there when the sheet was sorted.
 */
export function notesOnTitles(
  { header, subjects }: Columns,
  sample: readonly TableRow[],
): string[] {
  const { isLacking, line, firstStudentLine } = header;
  const labelOf = ({ cells }: TableRow): string => cells.find(Boolean) ?? "";
  const hasMarks = (row: TableRow): boolean =>
    subjects.every((column) => isMark(row.cells[column] ?? "")) &&
    !isNonStudentLabel(labelOf(row));
  const doubtful = sample.filter((row) =>
    isLacking ? row.line < firstStudentLine : row.line < line && hasMarks(row)
  );
  if (doubtful.length === 0) return [];
  const what = isLacking ? "what may be a title" : "marks above the header";
  const lines = doubtful.length === 1 ? "line" : "lines";
  const each = doubtful.map((row) => `${row.line} (${quote(labelOf(row))})`);
  return [`passed over ${what}, on ${lines} ${listed(each)}`];
}

function whereIs({ line, firstStudentLine, isLacking }: Header): string {
  if (isLacking) {
    const first = firstStudentLine < line
      ? ` (the first is on line ${firstStudentLine})`
      : "";
    return `no header, as line ${line} holds marks and so is a student${first}`;
  }
  const lastLine = firstStudentLine - 1;
  return line === lastLine
    ? `header on line ${line}`
    : `header on lines ${line} and ${lastLine}`;
}
