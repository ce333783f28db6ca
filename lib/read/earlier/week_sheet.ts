/** A sheet with earlier weeks on it, as its readers see it. sheet_weeks.ts draws one. */

import type { Member } from "../../rivals/roster/directory.ts";
import { groupKey } from "../gradebook/rows/groups.ts";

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
export interface Week {
  readonly group?: number;
  readonly partner?: number;
}

/** The rows of each group in the column. O(rows). */
export function rowsByGroup(
  rows: readonly WeekRow[],
  column: number,
): WeekRow[][] {
  const grouped = rows.filter(({ cells }) => cells[column]);
  const byKey = Map.groupBy(grouped, ({ cells }) => groupKey(cells[column]));
  return [...byKey.values()];
}
