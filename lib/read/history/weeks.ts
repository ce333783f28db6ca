/**
 * Finds the earlier weeks on a sheet. A week is one round of pairs and trios. Rivals
 * writes it as a column of group numbers, with a column of partners to its right:
 *
 *     Name  Art  group  partner  gap
 *     ada   10   1      bo       1
 *     bo    11   1      ada      1
 *
 * People rename those headings and delete columns, so either column is enough.
 *
 * - A column holds **partners** if its students name each other, or if it is
 *   headed "partner" and names any of them. With no names, partners are line numbers.
 * - A column holds **groups** if pairs and trios share its numbers, and partners
 *   stand to its right or it is headed "group". Other numbers may be marks.
 *
 * Where a week has both, the numbers win: that is where a group is changed by hand.
 */
import { most } from "../../arrays.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { splitList } from "../../typed_text.ts";
import type { Note } from "../../options.ts";
import {
  newWeeks,
  type People,
  type Person,
  type Week,
} from "../../rivals/term.ts";
import { plural, quote } from "../../wording.ts";
import type { Columns } from "../gradebook/gradebook.ts";
import { placeOf } from "../table/places.ts";
import { isGroupHeading, isHeaded, someFilled } from "./week_signs.ts";

/** What a sheet is read against: this week's gradebook. */
export interface Context {
  readonly people: People;
  /** Unset for the contest's format. */
  readonly columns?: Columns;
  readonly note: Note;
}

/** A table that may hold weeks: the gradebook, or an earlier sheet. */
interface Sheet extends Context {
  readonly headings: readonly string[];
  readonly rows: readonly Row[];
  /** The columns of names, marks, classes and sides, which are never a week's. */
  readonly used: readonly number[];
  /** Whether it is an earlier sheet with no names, so that a row goes by its line. */
  readonly lacksNames: boolean;
  /** The rows of all who have this name. */
  rowsNamed(name: string): Row[];
}

interface Row {
  readonly cells: readonly string[];
  readonly line: number;
  readonly person: Person;
}

/** A column of partners, which gives the names in a row's cell. */
type Partners = (row: Row) => readonly string[];

const TRIO = 3;
/** To swap two students by hand upsets the partner cells of at most two trios. */
const ROWS_IN_A_SWAP = 2 * TRIO;
/** A spreadsheet may have made 01 or 1.0 of 1. */
const WHOLE_NUMBER = /^0*(\d+)(?:[.,]0+)?$/;
/** What stands between a trio's names. Rivals writes a comma, but people type the others. */
const BETWEEN_NAMES = / *[;&] *| and /;

/** The sheet's weeks. Refuses columns that can be read in two ways. */
export function weeksIn(given: Omit<Sheet, "rowsNamed">): Week[] {
  const { headings, rows, people } = given;
  const rowsOf = Map.groupBy(rows, ({ person }) => person);
  const rowsNamed = (name: string): Row[] =>
    people.allNamed(name).flatMap((one) => rowsOf.get(one) ?? []);
  const sheet = { ...given, rowsNamed };

  const partners = headings.map((_, column) => partnersIn(sheet, column));
  const areGroups = headings.map((_, column) =>
    !partners[column] && holdsGroups(sheet, column, !!partners[column + 1])
  );
  const weeks: Week[] = [];
  const ofGroupsAlone: Week[] = [];
  for (const column of headings.keys()) {
    const [here, next] = [partners[column], partners[column + 1]];
    if (areGroups[column] && next) {
      weeks.push(weekOfBoth(sheet, column, next));
    } else if (areGroups[column]) {
      const groups = rowsByNumber(rows, column);
      ofGroupsAlone.push(groups.map((group) => people.group(group)));
    } else if (here && !areGroups[column - 1]) {
      weeks.push(weekOfPartners(sheet, here));
    }
  }
  // Groups that were moved away from their partners are no further week.
  return [...weeks, ...newWeeks(ofGroupsAlone, weeks)]
    .filter((week) => week.some(({ length }) => length > 1));
}

/** The column as partners, if that is what it holds. */
function partnersIn(sheet: Sheet, column: number): Partners | undefined {
  const { headings, rows, used, people, columns, rowsNamed } = sheet;
  if (used.includes(column)) return;
  const isKnown = (name: string): boolean =>
    people.has(name) || rowsNamed(name).length > 0;
  // A known name stays whole, whatever signs it holds.
  const written: Partners = ({ cells }) => {
    const cell = cells[column];
    if (!cell || isKnown(cell)) return cell ? [cell] : [];
    return splitList(cell)
      .flatMap((item) => isKnown(item) ? item : item.split(BETWEEN_NAMES))
      .filter(Boolean);
  };
  const sample = someFilled(rows, column);
  const eitherLacksNames = sheet.lacksNames || columns?.name.length === 0;
  if (!eitherLacksNames && nameEachOther(sheet, sample, written)) {
    return written;
  }

  // Line numbers stand in for names. Version 1.0.0 wrote them in place of IDs too.
  const names = sample.flatMap(written);
  const lastLine = rows.at(-1)?.line ?? 0;
  const mayBeLines = (eitherLacksNames || columns?.isNamedById) &&
    most(names, (name) => Number(name) <= lastLine);
  if (mayBeLines) return partnersByLine(sheet, column, written);
  if (isHeaded(headings[column], "partner") && names.some(isKnown)) {
    return written;
  }
}

/** A column of whole numbers as partners, if they are the lines of rows. */
function partnersByLine(
  sheet: Sheet,
  column: number,
  written: Partners,
): Partners | undefined {
  const { headings, rows, lacksNames } = sheet;
  const hasGroups = holdsGroups(sheet, column - 1, true);
  // A second sign is needed, as ranks in falling order name each other too.
  if (!hasGroups && !/partner/i.test(headings[column])) return;
  const nameAt = new Map(rows.map((row) => [`${row.line}`, row.person.name]));
  const byLine: Partners = (row) =>
    written(row).flatMap((line) => nameAt.get(line) ?? []);
  if (nameEachOther(sheet, someFilled(rows, column), byLine)) return byLine;
  if (!isHeaded(headings[column], "partner")) return;

  // This sheet's rows have moved. The lines hold only in the gradebook that it came from.
  // In the gradebook itself they say nothing, and only the groups count.
  const nobody: Partners = () => [];
  if (hasGroups) return lacksNames ? written : nobody;
  throw unexpected(
    `line numbers in column ${placeOf(column)} that do not name each other, ` +
      "as after rows have moved",
    "that week's groups to their left, or that column deleted",
  );
}

/** Whether most of the rows name a partner who names them back, as a mentor does not. */
function nameEachOther(sheet: Sheet, rows: Row[], partners: Partners): boolean {
  // A list with a row for each pair has none for the second of them.
  const hasNoRow = (name: string): boolean =>
    sheet.people.has(name) && sheet.rowsNamed(name).length === 0;
  const isMutual = (row: Row): boolean =>
    partners(row).some((name) =>
      hasNoRow(name) || namesBack(sheet, partners, name, row)
    );
  return most(rows, isMutual);
}

/** Whether someone else who has that name has the row's person for a partner. */
function namesBack(
  { rowsNamed }: Sheet,
  partners: Partners,
  name: string,
  row: Row,
): boolean {
  return rowsNamed(name).some((other) =>
    other.person !== row.person &&
    partners(other).flatMap(rowsNamed).includes(row)
  );
}

/** Whether the column's numbers are a week's groups, and not marks or classes. */
function holdsGroups(
  { headings, rows, used }: Sheet,
  column: number,
  hasPartners: boolean,
): boolean {
  if (column < 0 || used.includes(column)) return false;
  const heading = headings[column];
  const isHeadedSo = isGroupHeading(heading, headings[column + 1]);
  if (!isHeadedSo && (!hasPartners || isHeaded(heading, "gap"))) return false;

  const groups = rowsByNumber(rows, column);
  // Under rivals' own heading, a sheet also carries larger groups that someone typed.
  if (hasPartners && isGroupHeading(heading)) return groups.length > 0;
  // With no heading to say so, numbers must be shared, and no higher than there are rows.
  const looksSo = (group: Row[]): boolean =>
    group.length > 1 && Number(numberIn(group[0], column)) <= rows.length;
  const fitting = groups.filter((group) =>
    group.length <= TRIO && (isHeadedSo || looksSo(group))
  );
  return fitting.flat().length > groups.flat().length / 2;
}

/** The rows that share each whole number. A word such as "away" makes no group. */
function rowsByNumber(rows: readonly Row[], column: number): Row[][] {
  const byNumber = Map.groupBy(rows, (row) => numberIn(row, column));
  byNumber.delete(undefined);
  return [...byNumber.values()];
}

function numberIn({ cells }: Row, column: number): string | undefined {
  return WHOLE_NUMBER.exec(cells[column] ?? "")?.[1];
}

/** With no numbers to go by, each row's person is in a group with their partners. */
function weekOfPartners(sheet: Sheet, partners: Partners): Week {
  const { rows, people } = sheet;
  const isShared = (name: string): boolean => people.allNamed(name).length > 1;
  return rows.map((row) => {
    // A namesake is passed over here, as their own row gives the same group.
    const names = partners(row).filter((name) =>
      !isShared(name) || isShared(row.person.name) ||
      !namesBack(sheet, partners, name, row)
    );
    return people.group([row], names);
  });
}

/** A group is the rows that share a number, and anyone they all name whose row is gone. */
function weekOfBoth(sheet: Sheet, column: number, partners: Partners): Week {
  const { rows, people, rowsNamed } = sheet;
  const groups = rowsByNumber(rows, column);
  // Rows may have moved, so their partner cells say more surely whose they are.
  if (sheet.lacksNames) {
    return groups.map((group) => people.group([], group.flatMap(partners)));
  }
  checkAgreement(sheet, column, partners);
  return groups.map((group) => {
    const gone = partners(group[0]).filter((name) =>
      rowsNamed(name).length === 0 &&
      group.every((row) => partners(row).includes(name))
    );
    return people.group(group, gone);
  });
}

/**
 * Notes the rows whose partner has another number. If most have, and no heading
 * says that the numbers are groups, they may be marks: that is refused.
 */
function checkAgreement(
  sheet: Sheet,
  column: number,
  partners: Partners,
): void {
  const { headings, rows, rowsNamed, note } = sheet;
  const numbered = rows.filter((row) => numberIn(row, column));
  const strays = numbered.filter((row) => {
    const numbers = partners(row).flatMap(rowsNamed)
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
