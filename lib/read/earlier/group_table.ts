/**
 * Reads who was together before, from a table of any of three shapes:
 *
 * - A sheet: a gradebook with the group and partner columns that rivals adds
 *   each week. `sheet_weeks.ts` reads those.
 * - A table of pairs, as the `csv` format has, headed first and second.
 * - A workbook with no header, and a group in each row.
 *
 * Text with no such header is for `group_lines.ts`. Here `book` is always this
 * week's gradebook, and `directory` finds its students by name.
 */

import { fold } from "../../fold.ts";
import { unguarded } from "../../formula_guard.ts";
import { unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import type { Directory, Member } from "../../rivals/roster/directory.ts";
import { groupsInSheet } from "./sheet_weeks.ts";
import type { Gradebook } from "../gradebook/gradebook.ts";
import { usualNameColumns } from "../gradebook/header/headings.ts";
import { type Columns, nameIn } from "../gradebook/columns/columns.ts";
import { addedColumns, weekHeadingsOf } from "../gradebook/weeks.ts";
import {
  SAMPLE_ROWS,
  type TableReader,
  type TableRow,
} from "../table/table.ts";

/**
 * Whether the `start` of a file has the header of a sheet or of pairs. Typed
 * names need not be valid CSV, so the lines are only roughly cut into cells.
 */
export function hasHeader(start: string, book: Gradebook): boolean {
  return start.split("\n", SAMPLE_ROWS).some((line) => {
    const cells = line.replaceAll('"', "").split(/[,;|\t]/);
    return isHeader(cells.map((cell) => cell.trim()), book);
  });
}

/** Gives the members of each group. O(cells). */
export function groupTableReader(
  book: Gradebook,
  directory: Directory,
  note: Note,
): TableReader<Member[][]> {
  const rows: TableRow[] = [];
  return {
    firstLine: 0,
    read: (row) => rows.push({ ...row, cells: row.cells.map(unguarded) }),
    finish() {
      // A teacher may have put a title above the header.
      const top = rows.slice(0, SAMPLE_ROWS).findIndex(({ cells }) =>
        isHeader(cells, book)
      );
      if (top < 0) return rows.map(({ cells }) => cells.filter(Boolean));
      const [headings, body] = [rows[top].cells, rows.slice(top + 1)];
      if (!isSheetHeader(headings, book)) {
        return body.map(({ cells }) => cells.slice(0, 2));
      }
      refuseSecondSheet(rows[top], body);
      const names = nameColumnsIn(headings, book);
      const named = body.map((row) => ({
        ...row,
        member: nameIn(row.cells, names) || undefined,
      }));
      return groupsInSheet(
        { headings, rows: named, nameColumns: names, isGradebook: false },
        book,
        directory,
        note,
      );
    },
  };
}

function isHeader(cells: readonly string[], book: Gradebook): boolean {
  const isOfPairs = cells.slice(0, 2).map(fold).join() === "first,second";
  return isOfPairs || isSheetHeader(cells, book);
}

/**
 * A typed line may be "Group 1, ada, bo" or "Partner, ada, bo". So by itself
 * "partner" counts only in lower case, as rivals writes it, and "group" only
 * beside a column of names.
 */
function isSheetHeader(cells: readonly string[], book: Gradebook): boolean {
  if (cells.includes("partner") || addedColumns(cells).size > 0) return true;
  return weekHeadingsOf(cells).includes("group") &&
    nameColumnsIn(cells, book).length > 0;
}

/**
 * The columns of an earlier sheet that name students as this week's gradebook
 * does, or none.
 */
function nameColumnsIn(
  headings: readonly string[],
  { columns }: Gradebook,
): number[] {
  // This week's students go by their line numbers, which no column holds.
  if (columns?.name.length === 0) return [];
  if (columns) {
    const alike = headedAlike(headings, columns);
    if (!alike.includes(-1)) return alike;
    // Partner cells are sure to hold whole names, so they are better than a guess.
    if (weekHeadingsOf(headings).includes("partner")) return [];
  }
  // The guess is a usual heading. In a file such as "who,group" it is the first column.
  const usual = usualNameColumns(headings);
  return usual.length === 0 && headings[1] === "group" ? [0] : usual;
}

/** For each of the gradebook's name columns, the one with its heading, or -1. */
function headedAlike(
  headings: readonly string[],
  { header, name }: Columns,
): number[] {
  const folded = headings.map(fold);
  return name.map((column) => {
    const heading = fold(header.headings[column] ?? "");
    // A blank or repeated heading is told by its place.
    return folded[column] === heading ? column : folded.indexOf(heading);
  });
}

/** Each sheet numbers its groups from 1, so those of two in one file would merge. */
function refuseSecondSheet(header: TableRow, body: readonly TableRow[]): void {
  const second = body.find(({ cells }) =>
    (cells.includes("group") && cells.includes("partner")) ||
    cells.join() === header.cells.join()
  );
  if (second === undefined) return;
  throw unexpected(
    `another header, below that of line ${header.line}`,
    "each sheet in a file of its own",
    second.line,
  );
}
