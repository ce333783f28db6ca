/**
 * Finds the earlier weeks on a sheet. Headings get renamed and columns deleted, so
 * a week is known by its cells: it is a column in which students name each other.
 *
 *     Name  Art  Week 1  Buddy  gap
 *     ada   10   1       bo     1
 *     bo    11   1       ada    1
 *                ^       ^ the partner column
 *                the group column
 *
 * The numbers just left of it, if pairs and trios share them, are its groups. They
 * win where the two differ, since that is where a group is changed by hand. Numbers
 * alone could be anything, so they are a week only under the heading that rivals
 * gives them.
 */
import { InputError } from "../../input_error.ts";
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
import { placeOf } from "../table/places.ts";

/** A row below a sheet's header. */
export interface WeekRow {
  readonly cells: readonly string[];
  readonly line: number;
  /** Whose row it is, if that is known. */
  readonly person?: Person;
}

/** A table that may hold weeks. */
export interface WeekSheet {
  readonly headings: readonly string[];
  readonly rows: readonly WeekRow[];
  /** The columns of names, marks, classes and sides, which are never a week's. */
  readonly used: readonly number[];
  /** If not, partner cells hold line numbers, which any move of a row puts out. */
  readonly hasNames: boolean;
}

const TRIO = 3;
/** To swap two students by hand upsets the partner cells of at most two trios. */
const ROWS_IN_A_SWAP = 2 * TRIO;
/** What people and programs add to tell weeks apart: "Week 2 group", "group.1". */
const NUMBERING = /week|wk|[\d\s.,:_()#-]/gi;
/** A spreadsheet may have made 01 or 1.0 of 1. */
const WHOLE_NUMBER = /^0*(\d+)(?:[.,]0+)?$/;

/** The sheet's weeks. Refuses numbers that may or may not be a week's groups. */
export function weeksIn(sheet: WeekSheet, people: People, note: Note): Week[] {
  const { headings, rows, used } = sheet;
  const partners = new PartnerCells(rows, people);
  const isFree = (column: number): boolean =>
    column >= 0 && column < headings.length && !used.includes(column);
  const holdsPartners = headings.map((heading, column) =>
    isFree(column) && (partners.nameEachOther(column) ||
      (isHeaded(heading, "partner") && partners.nameAnyone(column)))
  );

  const withPartners = (column: number): Week => {
    const left = column - 1;
    const hasGroups = isFree(left) && !holdsPartners[left] &&
      holdsGroups(sheet, left);
    if (!hasGroups) return partners.asGroups(column);
    if (sheet.hasNames) checkAgreement(sheet, partners, column, note);
    return rowsByNumber(rows, left).map((together) =>
      partners.membersOf(together, column)
    );
  };
  const columns = [...headings.keys()];
  const named = columns.filter((at) => holdsPartners[at]).map(withPartners);
  const numbered = columns
    .filter((at) => isFree(at) && !holdsPartners[at + 1])
    .filter((at) => holdsGroupsAlone(sheet, at))
    .map((at) => rowsByNumber(rows, at).map(peopleOf));
  // A group column that was moved away from its partners is no further week.
  return [...named, ...newWeeks(numbered, named)].filter((week) =>
    week.some(({ length }) => length > 1)
  );
}

/** Whether the heading is this word, in any letter case, and at most a week's number. */
export function isHeaded(heading: string, word: string): boolean {
  return heading.replace(NUMBERING, "").toLowerCase() === word;
}

/** The people of these rows, each once. */
export function peopleOf(rows: readonly WeekRow[]): Group {
  return [...new Set(rows.flatMap(({ person }) => person ?? []))];
}

/** Whether a column just left of partners holds their groups, and not marks or classes. */
function holdsGroups({ headings, rows }: WeekSheet, column: number): boolean {
  const groups = rowsByNumber(rows, column);
  if (isHeaded(headings[column], "group")) return groups.length > 0;
  if (isHeaded(headings[column], "gap")) return false;
  // Groups are numbered from 1 up. A leaver's partner is alone under their number.
  const fitting = groups.filter((together) =>
    together.length > 1 && together.length <= TRIO &&
    Number(numberIn(together[0], column)) <= rows.length
  );
  return fitting.length > groups.length / 2;
}

/** Whether a column is a week's groups, though its partner column is gone. */
function holdsGroupsAlone(
  { headings, rows }: WeekSheet,
  column: number,
): boolean {
  const [heading, next = ""] = headings.slice(column, column + 2);
  // Rivals writes in lower case, as a teacher seldom does.
  const isOwnHeading = heading.includes("group") &&
    (isHeaded(heading, "group") || next === heading.replace("group", "gap"));
  return isOwnHeading &&
    rowsByNumber(rows, column).every(({ length }) => length <= TRIO);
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

/**
 * Notes the partners who are not in their row's group. If most are not, and no
 * heading says that the numbers are groups, they may be marks: that is refused.
 */
function checkAgreement(
  { headings, rows }: WeekSheet,
  partners: PartnerCells,
  column: number,
  note: Note,
): void {
  const left = column - 1;
  const numbered = rows.filter((row) => numberIn(row, left) !== undefined);
  const strays = numbered.flatMap((row) => {
    const name = partners.namesIn(row, column).find((name) => {
      const theirs = partners.rowsNamed(name);
      return theirs.length > 0 &&
        theirs.every((other) => numberIn(other, left) !== numberIn(row, left));
    });
    return name === undefined ? [] : { row, name };
  });
  if (strays.length === 0) return;

  const [{ row, name }] = strays;
  const more = strays.length > 1
    ? `, with ${plural(strays.length - 1, "more such cell")}`
    : "";
  const finding = `columns ${placeOf(left)} and ${placeOf(column)} disagree: ` +
    `${quote(row.person?.name ?? "")} has the partner ${quote(name)}, ` +
    `who has another number${more}`;
  const isMost = strays.length > Math.max(ROWS_IN_A_SWAP, numbered.length / 2);
  if (isMost && !isHeaded(headings[left], "group")) {
    throw new InputError(
      `${finding}. If ${quote(headings[left])} holds that week's groups, ` +
        'head it "group". If not, move it away from the partners',
      row.line,
    );
  }
  note(`line ${row.line}: ${finding}. The numbers count as the groups`);
}

/** Reads a sheet's cells as the names of partners. */
class PartnerCells {
  readonly #rows: readonly WeekRow[];
  readonly #people: People;
  readonly #rowsOf: Map<Person | undefined, WeekRow[]>;
  /** By name. Cells repeat from column to column, and to look one up is slow. */
  readonly #known: Map<string, Person[]> = new Map();

  constructor(rows: readonly WeekRow[], people: People) {
    this.#rows = rows;
    this.#people = people;
    this.#rowsOf = Map.groupBy(rows, ({ person }) => person);
  }

  /** A trio's cell has two names with a comma between, but a name may hold one too. */
  namesIn({ cells }: WeekRow, column: number): readonly string[] {
    const cell = cells[column] ?? "";
    const isOneName = !cell.includes(",") || this.#namesSomeone(cell);
    return (isOneName ? [cell] : splitList(cell)).filter(Boolean);
  }

  /** The sheet's rows of all who have this name. */
  rowsNamed(name: string): WeekRow[] {
    return this.#allNamed(name).flatMap((one) => this.#rowsOf.get(one) ?? []);
  }

  /** Whether any cell of the column names someone. */
  nameAnyone(column: number): boolean {
    return this.#rows.some((row) =>
      this.namesIn(row, column).some((name) => this.#namesSomeone(name))
    );
  }

  /** Whether most filled cells name a partner who names them back, as mentors do not. */
  nameEachOther(column: number): boolean {
    const namesBack = (other: WeekRow, { person }: WeekRow): boolean =>
      other.person !== person &&
      this.namesIn(other, column).some((name) =>
        this.#allNamed(name).some((one) => one === person)
      );
    const isMutual = (row: WeekRow): boolean =>
      this.namesIn(row, column).some((name) => {
        const theirs = this.rowsNamed(name);
        // A list with a row for each pair has none for the second of them.
        if (theirs.length === 0) return this.#namesSomeone(name);
        return theirs.some((other) => namesBack(other, row));
      });
    const filled = this.#rows.filter((row) => row.person && row.cells[column]);
    return filled.filter(isMutual).length > filled.length / 2;
  }

  /** With no numbers to go by, each row's person is in a group with their partners. */
  asGroups(column: number): Week {
    return this.#rows.map((row) => {
      const partners = this.namesIn(row, column).map((name) =>
        this.#people.named(name)
      );
      return [...new Set([...peopleOf([row]), ...partners])];
    });
  }

  /** The group of the rows that share a number. */
  membersOf(together: readonly WeekRow[], column: number): Group {
    const names = together.map((row) => this.namesIn(row, column));
    const owners = peopleOf(together);
    // Someone whose row is gone is still named by all the rest of their group.
    const isGone = (name: string): boolean =>
      this.rowsNamed(name).length === 0 &&
      names.every((own) => own.includes(name));
    const others = owners.length > 0 ? names[0].filter(isGone) : names.flat();
    return [
      ...new Set([
        ...owners,
        ...others.map((name) => this.#people.named(name)),
      ]),
    ];
  }

  #namesSomeone(name: string): boolean {
    return this.#allNamed(name).some((one) => one.row || this.#rowsOf.has(one));
  }

  #allNamed(name: string): Person[] {
    const found = this.#known.get(name) ?? this.#people.allNamed(name);
    this.#known.set(name, found);
    return found;
  }
}
