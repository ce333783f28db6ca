/**
 * Tells which columns of a sheet are earlier weeks. A heading is not enough: a
 * teacher's own "Group" may give the classes, and "Partner quiz" may hold marks.
 */

import type { Note } from "../../options.ts";
import type { Directory } from "../../rivals/roster/directory.ts";
import { quote } from "../../wording.ts";
import type { Gradebook } from "../gradebook/gradebook.ts";
import {
  addedColumns,
  bareWeekHeading,
  weekHeadingsOf,
} from "../gradebook/weeks.ts";
import { isMark, standsForMark } from "../gradebook/words.ts";
import { placeOf } from "../table/places.ts";
import {
  rowsByGroup,
  type Week,
  type WeekRow,
  type WeekSheet,
} from "./week_sheet.ts";

/**
 * Each partner column is a week. A lone group column, with no partner beside it, may
 * be one. O(cells).
 */
export function findWeeks(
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
  // These go by the headings alone. So in `Name,Group project,Partner quiz` the first
  // is no lone group column, even if only the second was found to hold marks.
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
  // A file with none of this week's subjects is taken for a sheet that was cut down,
  // so its one group column is a week.
  const isOnlyNamesAndGroups = weeks.length === 0 && loneGroups.length === 1 &&
    !sheet.isGradebook && !hasSubjectOf(sheet, book);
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
  // If the heading stands twice, the teacher's comes first, as weeks go at the end.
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
  // Plain "partner" is no subject's heading, whatever stands below it.
  if (bareWeekHeading(headings[column])) return false;
  const cells = rows.map(({ cells }) => cells[column] ?? "");
  return cells.some(isMark) &&
    cells.every((cell) =>
      !cell || (standsForMark(cell) && !directory.has(cell))
    );
}

function hasSubjectOf(
  { headings }: WeekSheet,
  { subjects }: Gradebook,
): boolean {
  return subjects.some((subject) => headings.includes(subject));
}
