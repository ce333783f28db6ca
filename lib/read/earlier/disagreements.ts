/**
 * Checks each week's partner column against its group column. A teacher who swaps
 * two students by hand may change only one of the two.
 */

import { fold } from "../../fold.ts";
import type { Note } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import { nameIn } from "../gradebook/columns/columns.ts";
import { groupKey } from "../gradebook/rows/groups.ts";
import { placeOf } from "../table/places.ts";
import type { Week, WeekRow, WeekSheet } from "./week_sheet.ts";

/** The sheet's rows by their folded names. */
type RowsByName = ReadonlyMap<string, readonly WeekRow[]>;

/** Gives the names in a cell of a partner column. */
export type PartnerReader = (cell?: string) => readonly string[];

/** Gives one note, on the first disagreement, if there is any. O(cells). */
export function noteDisagreements(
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
