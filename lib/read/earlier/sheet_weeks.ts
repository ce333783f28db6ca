/**
 * Reads who was together in each week of a sheet that rivals wrote.
 *
 *     Name  Art  group  partner  gap  note  group  partner  gap  note
 *     ada   10   1      bo       1          1      cy       40
 *
 * Rows with the same number under a week's `group` were together. The `partner`
 * column says the same by name. It is read only where the group column is gone,
 * or the rows have no names. Otherwise it is just checked against the groups.
 *
 * `sheet` is the earlier file, and `book` is this week's gradebook. One file may
 * be both.
 */

import { fold } from "../../fold.ts";
import { splitList } from "../../lists.ts";
import type { Note } from "../../options.ts";
import type { Directory, Member } from "../../rivals/roster/directory.ts";
import { plural, quote } from "../../wording.ts";
import type { Gradebook } from "../gradebook/gradebook.ts";
import { nameIn } from "../gradebook/columns/columns.ts";
import { groupKey } from "../gradebook/rows/groups.ts";
import {
  addedColumns,
  bareWeekHeading,
  weekHeadingsOf,
} from "../gradebook/weeks.ts";
import { isMark, standsForMark } from "../gradebook/words.ts";
import { placeOf } from "../table/places.ts";

/** A row of the sheet. */
export interface WeekRow {
  readonly cells: readonly string[];
  readonly line: number;
  /** The row's student, by index in the roster or by name. It is unset if they are left out this week, or have no name. */
  readonly member?: Member;
}

/** A sheet that may hold weeks. */
export interface WeekSheet {
  readonly headings: readonly string[];
  readonly rows: readonly WeekRow[];
  /** Empty if the rows have no names. */
  readonly nameColumns: readonly number[];
  /** Whether the sheet is this week's gradebook too, so that its rows' students are known even without names. */
  readonly isGradebook: boolean;
}

/** The columns of one week. The teacher may have deleted either, but not both. */
interface Week {
  readonly group?: number;
  readonly partner?: number;
}

/** The sheet's rows by their folded names. */
type RowsByName = ReadonlyMap<string, readonly WeekRow[]>;

/** Gives the names in a cell of a partner column. */
type PartnerReader = (cell?: string) => readonly string[];

/** The groups of every week. `directory` finds this week's students by name. O(cells). */
export function groupsInSheet(
  sheet: WeekSheet,
  book: Gradebook,
  directory: Directory,
  note: Note,
): Member[][] {
  const { rows, nameColumns, isGradebook } = sheet;
  const byName = Map.groupBy(
    nameColumns.length > 0 ? rows : [],
    ({ cells }) => fold(nameIn(cells, nameColumns)),
  );
  // A trio's cell has two names with a comma between, but one name may hold a comma too.
  const namesIn: PartnerReader = (cell = "") => {
    const isOneName = !cell.includes(",") || byName.has(fold(cell)) ||
      directory.has(cell);
    return isOneName ? [cell].filter(Boolean) : splitList(cell);
  };
  const weeks = findWeeks(sheet, book, directory, note);
  noteDisagreements(sheet, weeks, byName, namesIn, note);

  const knowsStudents = isGradebook || nameColumns.length > 0;
  return weeks.flatMap(({ group, partner }) => {
    const partnersOf = (row: WeekRow): readonly Member[] =>
      partner === undefined ? [] : namesIn(row.cells[partner]);
    // With no group column, each student makes a group with their partners.
    if (group === undefined) {
      return rows.map((row) => [...studentOf(row), ...partnersOf(row)]);
    }
    // Rows that name no student still have partner cells, which between them name all.
    return rowsByGroup(rows, group).map((together) =>
      together.flatMap(knowsStudents ? studentOf : partnersOf)
    );
  });
}

function studentOf({ member }: WeekRow): Member[] {
  return member === undefined ? [] : [member];
}

/** Each partner column is a week. A lone group column, with no partner beside it, may be one. */
function findWeeks(
  sheet: WeekSheet,
  book: Gradebook,
  directory: Directory,
  note: Note,
): Week[] {
  // "Group project" and "Partner quiz" are headed like a week, but hold marks.
  const kinds = weekHeadingsOf(sheet.headings).map((kind, column) => {
    const holdsMarks = book.subjects.includes(sheet.headings[column]) ||
      (kind === "partner" && holdsOnlyMarks(sheet, column, directory));
    return holdsMarks ? undefined : kind;
  });
  // "Group project" is among these, so it is not lone though its neighbour holds marks.
  const added = addedColumns(sheet.headings);
  const weeks: Week[] = [];
  const loneGroups: number[] = [];
  for (const [column, kind] of kinds.entries()) {
    if (kind === "group" && !added.has(column)) loneGroups.push(column);
    if (kind !== "partner") continue;
    const hasGroup = kinds[column - 1] === "group" &&
      !isClass(sheet, column - 1, book);
    weeks.push({ group: hasGroup ? column - 1 : undefined, partner: column });
  }
  // In a file with no marks and one group column, that column can only be a week.
  const isOnlyNamesAndGroups = weeks.length === 0 && loneGroups.length === 1 &&
    !sheet.isGradebook && !hasMarks(sheet, book);
  for (const group of loneGroups) {
    if (isOnlyNamesAndGroups || judgeLoneGroup(sheet, group, book, note)) {
      weeks.push({ group });
    }
  }
  return weeks;
}

/**
 * Returns whether a lone group column is a week, and not the teacher's own. One
 * that gives classes or sides is not. Any other is a week if it looks as rivals
 * writes one, and a note gives the verdict.
 */
function judgeLoneGroup(
  sheet: WeekSheet,
  column: number,
  book: Gradebook,
  note: Note,
): boolean {
  if (isClass(sheet, column, book)) return false;
  const { headings, rows } = sheet;
  const heading = headings[column];
  // Rivals writes "group" in lower case, and a teacher seldom does.
  const isLowerCase = heading.includes("group");
  const isNumberedPairOrTrio = (together: WeekRow[]): boolean =>
    together.length <= 3 && /^\d+(?:\.0)?$/.test(together[0].cells[column]);
  const isWeek = isLowerCase &&
    rowsByGroup(rows, column).every(isNumberedPairOrTrio);
  const which = `column ${placeOf(column)}, ${quote(heading)},`;
  note(
    isWeek
      ? `took ${which} for an earlier week's groups`
      : `took ${which} for the gradebook's own, and not for an earlier week's groups`,
  );
  return isWeek;
}

/** Whether the column gives this week's classes or sides. */
function isClass(
  { headings }: WeekSheet,
  column: number,
  { columns }: Gradebook,
): boolean {
  const heading = headings[column];
  return columns !== undefined && headings.indexOf(heading) === column &&
    [...columns.within, ...columns.across].some((at) =>
      columns.header.headings[at] === heading
    );
}

/** Students may go by numbers, so a number counts as a mark only if it names nobody. */
function holdsOnlyMarks(
  { headings, rows }: WeekSheet,
  column: number,
  directory: Directory,
): boolean {
  if (bareWeekHeading(headings[column])) return false;
  const cells = rows.map(({ cells }) => cells[column] ?? "");
  return cells.some(isMark) &&
    cells.every((cell) =>
      !cell || (standsForMark(cell) && !directory.has(cell))
    );
}

function hasMarks({ headings }: WeekSheet, { subjects }: Gradebook): boolean {
  return subjects.some((subject) => headings.includes(subject));
}

/** A teacher who swaps two students by hand may change only one of the two columns. */
function noteDisagreements(
  { rows, nameColumns }: WeekSheet,
  weeks: readonly Week[],
  byName: RowsByName,
  namesIn: PartnerReader,
  note: Note,
): void {
  const found = weeks.flatMap((week) =>
    rows.flatMap((row) => {
      const outsider = outsiderIn(row, week, byName, namesIn);
      return outsider === undefined ? [] : [{ row, week, outsider }];
    })
  );
  if (found.length === 0) return;
  const [{ row, week, outsider }] = found;
  const places = [week.group, week.partner].map((at) => placeOf(at as number));
  const student = quote(nameIn(row.cells, nameColumns));
  const more = found.length > 1
    ? `, with ${plural(found.length - 1, "more such cell")}`
    : "";
  note(
    `line ${row.line}: the group and partner columns, ${
      places.join(" and ")
    }, ` +
      `disagree: ${student} has the partner ${quote(outsider)}, ` +
      `who is not in their group${more}. ` +
      "The group column counts, so make any change there",
  );
}

/** A partner who is named in the row that week, but is not in its group. */
function outsiderIn(
  row: WeekRow,
  { group, partner }: Week,
  byName: RowsByName,
  namesIn: PartnerReader,
): string | undefined {
  if (group === undefined || partner === undefined) return;
  const isInGroup = ({ cells }: WeekRow): boolean =>
    isSameGroup(cells[group], row.cells[group]);
  return namesIn(row.cells[partner]).find((name) => {
    const namesakes = byName.get(fold(name));
    // A partner with no row has left the class, which is no disagreement.
    return namesakes !== undefined && !namesakes.some(isInGroup);
  });
}

/** A blank is no group. */
function isSameGroup(cell?: string, other?: string): boolean {
  if (!cell || !other) return false;
  return cell === other || groupKey(cell) === groupKey(other);
}

/** The rows of each group in the column. */
function rowsByGroup(rows: readonly WeekRow[], column: number): WeekRow[][] {
  const grouped = rows.filter(({ cells }) => cells[column]);
  const byKey = Map.groupBy(grouped, ({ cells }) => groupKey(cells[column]));
  return [...byKey.values()];
}
