/**
 * The `sheet` format: the gradebook itself, with four more columns for a matching.
 * Weeks that came from other files go before those, so that the newest sheet holds
 * the whole term.
 *
 *     Name,Art,group,partner,group 2,partner 2,gap 2,note 2
 *     ada,70,1,cy,1,bo,2,
 *     bo,72,2,dee,1,ada,2,
 */
import { range } from "../../arrays.ts";
import { delimitedCell, distinctHeadings } from "../../csv_cell.ts";
import { fold, joinList } from "../../typed_text.ts";
import { LIMITS } from "../../limits.ts";
import { factorsOf, gapOf } from "../gaps.ts";
import type { Sheet, SheetRow } from "../roster/sheet.ts";
import { groupOf, type Matching, type MatchQuery } from "../select/matching.ts";
import type { Week } from "../term.ts";

/** What goes on a sheet beside the gradebook's cells and the matching. */
export interface SheetOptions {
  /** How many earlier weeks the gradebook holds. */
  readonly ownWeeks: number;
  /** The earlier weeks that it lacks. */
  readonly brought: readonly Week[];
  readonly separator: string;
  readonly decimalMark: string;
  readonly isUnmatchedOnly: boolean;
}

const WEEK_HEADINGS = ["group", "partner", "gap", "note"];
/** The marks of a week from another file are not known, so it has no gaps. */
const BROUGHT_HEADINGS = ["group", "partner"];
/** A typed group may be large. Its number counts, so a cell need not name all. */
const MOST_PARTNERS_NAMED = 10;
/** Without it, Excel reads UTF-8 in the system's own encoding. */
const BOM = "\ufeff";
/** Such a cell starts like a formula, but should stay a number, so it gets no guard. */
const SIGNED_NUMBER = /^[+-]\d*[.,]?\d+%?$/;
const CHUNK_LENGTH = 2 ** 15;
/** Under weights by standard deviation, more digits would only be noise. */
const SD_GAP_DIGITS = 4;

/** The gradebook's rows in its own order. `query.for` and `isUnmatchedOnly` pick among them. */
export function* writeSheet(
  sheet: Sheet,
  matching: Matching,
  query: MatchQuery,
  options: SheetOptions,
): Generator<string> {
  const { separator, brought } = options;
  const cellOf = (text: string): string => {
    if (!SIGNED_NUMBER.test(text)) return delimitedCell(text, separator);
    return text.includes(separator) ? `"${text}"` : text;
  };
  const lineOf = (cells: readonly string[]): string =>
    `${cells.map(cellOf).join(separator)}\n`;

  const earlier = brought.map(earlierCells);
  const thisWeek = thisWeeksCells(matching, query, options);
  let chunk = BOM + lineOf(headerOf(sheet, options));
  for (const row of sheet.rows) {
    const added = thisWeek(row);
    if (added === undefined) continue;
    chunk += lineOf([
      // Each row is padded or cut to the header's width, so that the weeks line up.
      ...sheet.headings.map((_, column) => row.cells[column] ?? ""),
      ...earlier.flatMap((cells) => cells.get(row) ?? ["", ""]),
      ...added,
    ]);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** The first week has plain headings, unless one is taken. Later ones are numbered. */
function headerOf(
  { headings }: Sheet,
  { ownWeeks, brought }: SheetOptions,
): string[] {
  const header = distinctHeadings(headings, fold);
  const taken = new Set(header.map(fold));
  const isTaken = (heading: string): boolean => taken.has(heading);
  let week = ownWeeks;
  for (const words of [...brought.map(() => BROUGHT_HEADINGS), WEEK_HEADINGS]) {
    let added: string[];
    do {
      const isPlain = ++week === 1 && !words.some(isTaken);
      added = isPlain ? words : words.map((word) => `${word} ${week}`);
    } while (added.some(isTaken));
    header.push(...added);
  }
  return header;
}

/** The group and partner cells of each row that had a group that week. */
function earlierCells(week: Week): Map<SheetRow, string[]> {
  const cells = new Map<SheetRow, string[]>();
  const groups = week.filter((group) => group.some(({ row }) => row));
  for (const [at, group] of groups.entries()) {
    const named = group.slice(0, MOST_PARTNERS_NAMED);
    for (const person of group) {
      const partners = named.filter((other) => other !== person);
      const text = partnerCell(partners.map(({ name }) => name));
      if (person.row) cells.set(person.row, [String(at + 1), text]);
    }
  }
  return cells;
}

/**
 * Makes a function that gives a row's four cells, or nothing if the row is not
 * shown. It numbers the groups as it meets them, so call it on every row in order.
 */
function thisWeeksCells(
  matching: Matching,
  query: MatchQuery,
  { decimalMark, isUnmatchedOnly }: SheetOptions,
): (row: SheetRow) => string[] | undefined {
  const { roster, origins, next, pool, unmatched } = matching;
  const [{ firsts, seconds }] = matching.batches;
  const shown = new Set(
    isUnmatchedOnly ? unmatched : [...unmatched, ...firsts, ...seconds],
  );
  // The matching knows students by their rank in name order, and the rows do not.
  const ranks = range(0, roster.size);
  origins?.forEach((origin, rank) => ranks[origin] = rank);
  const factors = factorsOf(roster, query.weights);
  const digits = query.weights === "sd" ? SD_GAP_DIGITS : LIMITS.digits;
  const numbers = new Map<number, number>();

  function cellsOf(student: number): string[] {
    const group = groupOf(next, student);
    if (group.length === 1) {
      return ["", "", "", "unmatched: no allowed partner was free"];
    }
    if (!numbers.has(group[0])) numbers.set(group[0], numbers.size + 1);
    const partners = group.filter((one) => one !== student);
    // In a trio, the gap is the larger of the student's two.
    const gap = Math.max(
      ...partners.map((one) => gapOf(roster, factors, student, one)),
    );
    const notes = [
      partners.length > 1 && "trio",
      partners.some((one) => pool.haveMet?.(student, one)) && "met before",
    ];
    return [
      String(numbers.get(group[0])),
      partnerCell(partners.map((one) => roster.names.text(one))),
      String(Number(gap.toPrecision(digits))).replace(".", decimalMark),
      notes.filter(Boolean).join(", "),
    ];
  }

  return ({ outcome }) => {
    if (typeof outcome === "string") {
      if (query.for === undefined) return ["", "", "", `left out: ${outcome}`];
      return;
    }
    const cells = cellsOf(ranks[outcome]);
    if (shown.has(ranks[outcome])) return cells;
  };
}

function partnerCell(names: readonly string[]): string {
  if (names.length === 1) return names[0];
  return names.map((name) => joinList([name])).join(", ");
}
