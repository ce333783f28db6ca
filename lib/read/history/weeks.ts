/**
 * Finds the earlier weeks on a sheet. Rivals writes a week as a column of group
 * numbers, with a column of partners to its right:
 *
 *     Name  Art  group  partner  gap
 *     ada   10   1      bo       1
 *     bo    11   1      ada      1
 *
 * People rename those headings and delete columns, so either column is enough.
 *
 * - A column holds **partners** if its students name each other, or if it is
 *   headed "partner".
 * - A column holds **groups** if pairs and trios share its numbers, and partners
 *   stand to its right or it is headed "group". Other numbers may be marks.
 *
 * Where a week has both, the numbers win: that is where a group is changed by hand.
 */
import { most } from "../../arrays.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { splitList } from "../../lists.ts";
import type { Note } from "../../options.ts";
import {
  type Group,
  newWeeks,
  type People,
  type Person,
  type Week,
} from "../../rivals/term.ts";
import { plural, quote } from "../../wording.ts";
import type { Columns } from "../gradebook/gradebook.ts";
import { placeOf } from "../table/places.ts";
import { isGroupHeading, isHeaded, someFilled } from "./week_signs.ts";

/** A row below a sheet's header, and whose it is. */
export interface WeekRow {
  readonly cells: readonly string[];
  readonly line: number;
  readonly person: Person;
}

/** A table that may hold weeks: the gradebook, or an earlier sheet. */
export interface WeekSheet {
  readonly headings: readonly string[];
  readonly rows: readonly WeekRow[];
  /** The columns of names, marks, classes and sides, which are never a week's. */
  readonly used: readonly number[];
  readonly people: People;
  /** Where students now go by an ID, version 1.0.0 wrote their line numbers. */
  readonly namedBy: "name" | "id" | "line";
  /** Whether only its line says whose a row is, so that partner cells are surer. */
  readonly isAnonymous: boolean;
}

interface Sheet extends WeekSheet {
  /** The rows of all who have this name. */
  rowsNamed(name: string): WeekRow[];
}

/** A column of partners. */
interface Partners {
  namesIn(row: WeekRow): readonly string[];
  /** Whether it holds line numbers from before some rows moved. */
  readonly isStale?: boolean;
}

const TRIO = 3;
/** To swap two students by hand upsets the partner cells of at most two trios. */
const ROWS_IN_A_SWAP = 2 * TRIO;
/** A spreadsheet may have made 01 or 1.0 of 1. */
const WHOLE_NUMBER = /^0*(\d+)(?:[.,]0+)?$/;

/** The sheet's weeks. Refuses columns that can be read in two ways. */
export function weeksIn(given: WeekSheet, note: Note): Week[] {
  const { headings, rows, used, people } = given;
  const rowsOf = Map.groupBy(rows, ({ person }) => person);
  const sheet: Sheet = {
    ...given,
    rowsNamed: (name) =>
      people.allNamed(name).flatMap((one) => rowsOf.get(one) ?? []),
  };
  const partners = headings.map((_, column) =>
    used.includes(column) ? undefined : partnersIn(sheet, column)
  );
  const areGroups = headings.map((_, column) =>
    !partners[column] &&
    holdsGroups(sheet, column, partners[column + 1] !== undefined)
  );

  const weeks: Week[] = [];
  const ofNumbersAlone: Week[] = [];
  for (const column of headings.keys()) {
    const [here, next] = [partners[column], partners[column + 1]];
    if (areGroups[column] && next) {
      checkAgreement(sheet, column, next, note);
      const groups = rowsByNumber(rows, column);
      weeks.push(groups.map((group) => membersOf(sheet, group, next)));
    } else if (areGroups[column]) {
      const groups = rowsByNumber(rows, column);
      ofNumbersAlone.push(groups.map((group) => people.group(group)));
    } else if (here && !areGroups[column - 1]) {
      weeks.push(weekOfPartners(sheet, column, here));
    }
  }
  // Numbers that were moved away from their partners are no further week.
  return [...weeks, ...newWeeks(ofNumbersAlone, weeks)]
    .filter((week) => week.some(({ length }) => length > 1));
}

/** How a sheet with these columns of `names` calls the gradebook's students. */
export function namedBy(
  names: readonly number[],
  gradebook?: Columns,
): WeekSheet["namedBy"] {
  if (names.length === 0) return "line";
  return gradebook?.isNamedById ? "id" : "name";
}

/** The column as partners, by name or by line number, if that is what it holds. */
function partnersIn(sheet: Sheet, column: number): Partners | undefined {
  const { headings, rows, people, namedBy } = sheet;
  const isKnown = (name: string): boolean =>
    people.has(name) || sheet.rowsNamed(name).length > 0;
  // A trio's cell has a comma between its names, but a name may hold one too.
  const namesIn = ({ cells }: WeekRow): readonly string[] => {
    const cell = cells[column] ?? "";
    const isOneName = !cell.includes(",") || isKnown(cell);
    return (isOneName ? [cell] : splitList(cell)).filter(Boolean);
  };
  const sample = someFilled(rows, column);
  const names = sample.flatMap(namesIn);
  if (namedBy !== "line" && nameEachOther(sheet, sample, { namesIn })) {
    return { namesIn };
  }

  // Line numbers need a second sign: ranks in falling order name each other too.
  const areLines = namedBy !== "name" &&
    most(names, (name) => /^\d+$/.test(name)) &&
    (/partner/i.test(headings[column]) || holdsGroups(sheet, column - 1, true));
  if (areLines) {
    const nameAt = new Map(rows.map((row) => [`${row.line}`, row.person.name]));
    const byLine: Partners = {
      namesIn: (row) => namesIn(row).flatMap((line) => nameAt.get(line) ?? []),
    };
    if (nameEachOther(sheet, sample, byLine)) return byLine;
  }
  const isHeadedSo = isHeaded(headings[column], "partner");
  if (isHeadedSo && (areLines || names.some(isKnown))) {
    return { namesIn, isStale: areLines };
  }
}

/** Whether most of the rows name a partner who names them back, as a mentor does not. */
function nameEachOther(
  sheet: Sheet,
  rows: readonly WeekRow[],
  partners: Partners,
): boolean {
  // A list with a row for each pair has none for the second of them.
  const hasNoRow = (name: string): boolean =>
    sheet.people.has(name) && sheet.rowsNamed(name).length === 0;
  return most(
    rows,
    (row) =>
      partners.namesIn(row).some((name) =>
        hasNoRow(name) || namesBack(sheet, partners, name, row)
      ),
  );
}

/** Whether someone else who has that name has the row's person for a partner. */
function namesBack(
  { rowsNamed }: Sheet,
  { namesIn }: Partners,
  name: string,
  row: WeekRow,
): boolean {
  return rowsNamed(name).some((other) =>
    other.person !== row.person &&
    namesIn(other).flatMap(rowsNamed).includes(row)
  );
}

/** Whether the column's numbers are a week's groups, and not marks or classes. */
function holdsGroups(
  { headings, rows, used }: Sheet,
  column: number,
  hasPartners: boolean,
): boolean {
  if (column < 0 || used.includes(column)) return false;
  const isHeadedSo = isGroupHeading(headings[column], headings[column + 1]);
  if (!isHeadedSo && (!hasPartners || isHeaded(headings[column], "gap"))) {
    return false;
  }
  const groups = rowsByNumber(rows, column);
  // A sheet also carries the larger groups that someone typed, under its own heading.
  if (hasPartners && isGroupHeading(headings[column])) {
    return groups.length > 0;
  }
  // With no heading to say so, groups must look it: shared, and numbered from 1 up.
  const looksSo = ([first, second]: WeekRow[]): boolean =>
    second !== undefined && Number(numberIn(first, column)) <= rows.length;
  const fitting = groups.filter((group) =>
    group.length <= TRIO && (isHeadedSo || looksSo(group))
  );
  return fitting.flat().length > groups.flat().length / 2;
}

/** The rows that share each whole number. A word such as "away" makes no group. */
function rowsByNumber(rows: readonly WeekRow[], column: number): WeekRow[][] {
  const byNumber = Map.groupBy(rows, (row) => numberIn(row, column));
  byNumber.delete(undefined);
  return [...byNumber.values()];
}

function numberIn({ cells }: WeekRow, column: number): string | undefined {
  return WHOLE_NUMBER.exec(cells[column] ?? "")?.[1];
}

/** With no numbers to go by, each row's person is in a group with their partners. */
function weekOfPartners(
  sheet: Sheet,
  column: number,
  partners: Partners,
): Week {
  const { rows, people } = sheet;
  if (partners.isStale) {
    throw unexpected(
      `line numbers in column ${
        placeOf(column)
      } that do not name each other, ` +
        "as after rows have moved",
      "that week's groups to their left, or that column deleted",
    );
  }
  const isShared = (name: string): boolean => people.allNamed(name).length > 1;
  return rows.map((row) => {
    // Which of two namesakes is meant shows on that one's own row.
    const names = partners.namesIn(row).filter((name) =>
      !isShared(name) || isShared(row.person.name) ||
      !namesBack(sheet, partners, name, row)
    );
    return people.group([row], names);
  });
}

/** Those on the rows that share a number, and anyone they all name whose row is gone. */
function membersOf(
  { people, rowsNamed, isAnonymous }: Sheet,
  rows: readonly WeekRow[],
  { namesIn, isStale }: Partners,
): Group {
  const cells = rows.map(namesIn);
  if (isAnonymous) return people.group([], cells.flat());
  const isGone = (name: string): boolean =>
    rowsNamed(name).length === 0 && cells.every((cell) => cell.includes(name));
  return people.group(rows, isStale ? [] : cells[0].filter(isGone));
}

/**
 * Notes the rows whose partner has another number. If most have, and no heading
 * says that the numbers are groups, they may be marks: that is refused.
 */
function checkAgreement(
  { headings, rows, rowsNamed, isAnonymous }: Sheet,
  column: number,
  { namesIn, isStale }: Partners,
  note: Note,
): void {
  if (isAnonymous || isStale) return;
  const numbered = rows.filter((row) => numberIn(row, column));
  const strays = numbered.filter((row) => {
    const numbers = namesIn(row).flatMap(rowsNamed)
      .map((other) => numberIn(other, column));
    return numbers.length > 0 && !numbers.includes(numberIn(row, column));
  });
  if (strays.length === 0) return;

  const [{ person, cells, line }] = strays;
  const more = strays.length > 1
    ? `, with ${plural(strays.length - 1, "more such cell")}`
    : "";
  const finding =
    `columns ${placeOf(column)} and ${placeOf(column + 1)} disagree: ` +
    `${quote(person.name)} has the partner ${quote(cells[column + 1])}, ` +
    `who has another number${more}`;
  const isMost = strays.length > Math.max(ROWS_IN_A_SWAP, numbered.length / 2);
  if (isMost && !isGroupHeading(headings[column], headings[column + 1])) {
    throw new InputError(
      `${finding}. If ${quote(headings[column])} holds that week's groups, ` +
        'head it "group". If not, move it away from the partners',
      line,
    );
  }
  note(`line ${line}: ${finding}. The numbers count as the groups`);
}
