/**
 * A true heading does not recur in its column. That tells it from a student's word
 * that only looks like one, such as the role "student" or the country "ID":
 *
 *     ada   student   70
 *     bo    student   65
 */
import type { TableRow } from "../../table/table.ts";
import { isMark } from "../words.ts";
import { Header } from "./header.ts";
import { idColumns, usualNameColumns } from "./headings.ts";

/** How many other rows with marks have the header's own word in this column. O(the sample's cells). */
export function recurrences(
  header: Header,
  column: number,
  sample: readonly TableRow[],
): number {
  const { headings } = header;
  // If this row is really a student's, the others may be above it as well as below.
  // A row just like this one is the header again, which is refused later.
  return sample.filter(({ cells, line }) =>
    cells[column] === headings[column] &&
    (line < header.line || line >= header.firstStudentLine) &&
    cells.some(isMark) &&
    cells.join() !== headings.join()
  ).length;
}

/**
 * Whether the word recurs more than once, and so is surely no heading. Once may be
 * only a title:
 *
 *     Name   Ms Li   7      a title, which repeats the heading
 *     Name   1       2      the header, under `--subjects 1,2`
 *
 * O(the sample's cells).
 */
export function recursOften(
  header: Header,
  column: number,
  sample: readonly TableRow[],
): boolean {
  return recurrences(header, column, sample) > 1;
}

/** The row with a dash for each usual heading of a name or an ID that recurs. O(the sample's cells). */
export function withoutChanceHeadings(
  row: TableRow,
  sample: readonly TableRow[],
): TableRow {
  const cells = [...row.cells];
  for (const column of [...usualNameColumns(cells), ...idColumns(cells)]) {
    if (recurrences(Header.of(row), column, sample) > 0) cells[column] = "-";
  }
  return { ...row, cells };
}
