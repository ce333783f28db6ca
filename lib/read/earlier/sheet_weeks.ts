/**
 * Reads who was together in each week of a sheet that this program wrote.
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
import type { Gradebook } from "../gradebook/gradebook.ts";
import { nameIn } from "../gradebook/columns/columns.ts";
import { noteDisagreements, type PartnerReader } from "./disagreements.ts";
import { findWeeks } from "./week_columns.ts";
import { rowsByGroup, type WeekRow, type WeekSheet } from "./week_sheet.ts";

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
