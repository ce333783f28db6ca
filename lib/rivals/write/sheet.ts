/**
 * The `sheet` format: the gradebook itself, with four more columns for a matching.
 *
 *     Name,Art,group,partner,gap,note
 *     ada,70,1,bo,2,
 *     bo,72,1,ada,2,
 */

import { range } from "../../arrays.ts";
import { csvCell } from "../../csv_cell.ts";
import { LIMITS } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { factorsOf, gapOf } from "../gaps.ts";
import { type RowMender, type Sheet, WEEK_HEADINGS } from "../roster/sheet.ts";
import { groupOf, type Matching, type MatchQuery } from "../select/matching.ts";

/** Without it, Excel reads UTF-8 in the system's own encoding. */
const BOM = "\ufeff";
/** Such a cell starts like a formula, but should stay a number, so it gets no guard. */
const SIGNED_NUMBER = /^[+-]\d*[.,]?\d+%?$/;
const CHUNK_LENGTH = 2 ** 15;
/** Under weights by standard deviation, more digits would only be noise. */
const SD_GAP_DIGITS = 4;

/**
 * The gradebook's rows in its own order, each with its group, partner, gap and
 * note. `query.for` and `isUnmatchedOnly` pick among the rows. O(cells).
 */
export function* writeSheet(
  sheet: Sheet,
  matching: Matching,
  query: MatchQuery,
  isUnmatchedOnly: boolean,
  mended: RowMender = (rows) => rows,
): Generator<string> {
  let chunk = BOM;
  for (const cells of mended(rowsOf(sheet, matching, query, isUnmatchedOnly))) {
    chunk += lineOf(cells);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** The cells of the header, and then of each row that is shown. */
function* rowsOf(
  { headings, rows }: Sheet,
  matching: Matching,
  query: MatchQuery,
  isUnmatchedOnly: boolean,
): Generator<string[]> {
  const { roster, origins, unmatched, batches: [{ firsts, seconds }] } =
    matching;
  // The matching knows students by their rank in name order, and the rows do not.
  const ranks = range(0, roster.size);
  origins?.forEach((origin, rank) => ranks[origin] = rank);
  const shown = new Set(
    isUnmatchedOnly ? unmatched : [...unmatched, ...firsts, ...seconds],
  );
  const addedCellsOf = addedCells(matching, query);
  // Each row is padded or cut to the header's width, so that the added cells line up.
  const fitted = (cells: readonly string[]): string[] =>
    headings.map((_, column) => cells[column] ?? "");
  yield [...headings, ...WEEK_HEADINGS];
  for (const { cells, outcome } of rows) {
    if (typeof outcome === "string") {
      if (query.for !== undefined) continue;
      yield [...fitted(cells), "", "", "", `left out: ${outcome}`];
    } else {
      // A row that is not shown still numbers its group, so picking changes no number.
      const added = addedCellsOf(ranks[outcome]);
      if (shown.has(ranks[outcome])) yield [...fitted(cells), ...added];
    }
  }
}

/**
 * Makes a function that gives a student's four cells. It numbers the groups in
 * the order in which it meets them, so call it in the order of the rows. In a
 * trio, the gap is the larger of the student's two.
 */
function addedCells(
  { roster, next }: Matching,
  { weights }: MatchQuery,
): (student: number) => string[] {
  const factors = factorsOf(roster, weights);
  const digits = weights === "sd" ? SD_GAP_DIGITS : LIMITS.digits;
  const numbers = new Map<number, number>();
  return (student) => {
    const group = groupOf(next, student);
    if (group.length === 1) {
      return ["", "", "", "unmatched: no allowed partner was free"];
    }
    if (!numbers.has(group[0])) numbers.set(group[0], numbers.size + 1);
    const partners = group.filter((one) => one !== student);
    const names = partners.map((one) => roster.names.text(one));
    const gap = Math.max(
      ...partners.map((one) => gapOf(roster, factors, student, one)),
    );
    const isTrio = partners.length > 1;
    return [
      String(numbers.get(group[0])),
      isTrio ? names.map((name) => joinList([name])).join(", ") : names[0],
      String(Number(gap.toPrecision(digits))),
      isTrio ? "trio" : "",
    ];
  };
}

function lineOf(cells: readonly string[]): string {
  return `${cells.map(cellOf).join()}\n`;
}

function cellOf(text: string): string {
  if (!SIGNED_NUMBER.test(text)) return csvCell(text);
  return text.includes(",") ? `"${text}"` : text;
}
