/**
 * Reads who was together before, from a file of any of three shapes:
 *
 * - A sheet: a gradebook with the group and partner columns that rivals adds
 *   each week. `earlier_weeks.ts` reads those.
 * - A table of pairs, as the `csv` format has, headed first and second.
 * - A group a line: the `text` and `jsonl` formats, or names that someone typed.
 */

import { fold } from "../fold.ts";
import { unguarded } from "../formula_guard.ts";
import { unexpected } from "../input_error.ts";
import { splitList } from "../lists.ts";
import type { Note } from "../options.ts";
import type { Directory, Member } from "../rivals/roster/directory.ts";
import { quote } from "../wording.ts";
import { groupsInSheet } from "./earlier_weeks.ts";
import type { Gradebook } from "./gradebook/gradebook.ts";
import { nameColumns } from "./gradebook/headings.ts";
import { nameIn } from "./gradebook/columns.ts";
import { addedColumns, weekHeadingsOf } from "./gradebook/weeks.ts";
import type { Scanner } from "./scanner.ts";
import { SAMPLE_ROWS, type TableReader, type TableRow } from "./table/table.ts";

/** The ways in which a line's names may be separated, the surest first. */
const SPLITTERS: readonly ((line: string) => readonly string[])[] = [
  (line) => line.split("\t"),
  (line) => line.split(/[;&|]| and /),
  splitList,
  (line) => line.split(/[,;&|，、]| and /),
  (line) => line.split(" "),
  (line) => line.split(/\s+/),
  // A spreadsheet may save each name in quotes.
  (line) => line.split(/[\t;]/).flatMap((cell) => splitList(cell)),
];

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

/** Reads a group from each line, split in whichever way finds most students. O(text). */
export async function readGroupLines(
  scanner: Scanner,
  directory: Directory,
): Promise<string[][]> {
  const groups: string[][] = [];
  while (await scanner.awaitLine()) {
    const text = scanner.peekLine();
    const isJson = /^\{\s*"/.test(text);
    groups.push(
      isJson ? namesInJson(text, scanner.line) : namesInLine(text, directory),
    );
    scanner.endLine(scanner.lineEnd());
  }
  return groups;
}

/** For a sheet, a table of pairs, or a workbook with a group a row. O(cells). */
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

/** "Group" alone is not enough, as a typed line may be "Group 1, ada, bo". */
function isSheetHeader(cells: readonly string[], book: Gradebook): boolean {
  if (cells.includes("partner") || addedColumns(cells).size > 0) return true;
  return weekHeadingsOf(cells).includes("group") &&
    nameColumnsIn(cells, book).length > 0;
}

/**
 * The columns of an earlier sheet that name students as this week's gradebook
 * does, or none. They are those headed like the gradebook's own name columns.
 * Failing that they are guessed, unless a partner column can give the names.
 */
function nameColumnsIn(
  headings: readonly string[],
  { columns }: Gradebook,
): number[] {
  // The gradebook's students go by line numbers, which no column holds.
  if (columns?.name.length === 0) return [];
  const folded = headings.map(fold);
  const headedAlike = columns?.name.map((column) => {
    const heading = fold(columns.header.headings[column] ?? "");
    // A blank or repeated heading is told by its place.
    return folded[column] === heading ? column : folded.indexOf(heading);
  });
  if (headedAlike && !headedAlike.includes(-1)) return headedAlike;
  // The partner cells are sure to hold whole names, which a guessed column is not.
  if (columns && weekHeadingsOf(headings).includes("partner")) return [];
  const usual = nameColumns(headings);
  return usual.length === 0 && headings[1] === "group" ? [0] : usual;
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

function namesInLine(text: string, directory: Directory): string[] {
  if (directory.has(text) && !text.includes("\t")) return [text];
  let [best, mostKnown] = [[text], -1];
  for (const split of SPLITTERS) {
    const names = split(text).map((name) => name.trim()).filter(Boolean);
    if (names.length < 2) continue;
    const known = names.filter((name) => directory.has(name)).length;
    if (known > mostKnown) [best, mostKnown] = [names, known];
  }
  return best;
}

function namesInJson(text: string, line: number): string[] {
  try {
    const { first, second } = JSON.parse(text);
    return [first, second].filter((name) => typeof name === "string");
  } catch {
    throw unexpected(quote(text), "a whole JSON object", line);
  }
}
