/**
 * Finds the header among a gradebook's first rows. It is:
 *
 * 1. the first row that holds the subjects' headings; or, as when the subjects are
 *    given by place,
 * 2. the first that holds the headings given for the name, class or side; or
 * 3. the first wide row with a known heading for a name or an ID; or
 * 4. a row of words just above the marks. Without one, the file has no header.
 *
 * A title or a student may hold a subject too. So under 1 and 2, rows with a heading
 * for names are tried first, and other rows only if they are not under headings
 * themselves. Given `--subjects Art`:
 *
 *     Subject:  Art           tried second
 *     Name      Art  Club     tried first, and so the header
 *     ada       70   Art      never tried, as its number stands under a heading
 */
import { fold } from "../../fold.ts";
import { splitList } from "../../lists.ts";
import { placeIn } from "../table/places.ts";
import { linesUp, type TableRow } from "../table/table.ts";
import { Header, type Headings, repeatsIn } from "./header.ts";
import { markText, type Notation } from "./marks.ts";
import {
  columnsWhere,
  CONTEST_HEADINGS,
  idColumns,
  nameColumns,
} from "./words.ts";

/** The user's choice of columns. */
export interface ColumnChoice {
  /** The columns whose cells are joined to make a student's name. */
  readonly name?: Headings;
  /** The columns of marks. */
  readonly subjects?: Headings;
  /** The columns that give the class, which partners must share. */
  readonly within?: Headings;
  /** The columns that give the side, which partners must not share. */
  readonly across?: Headings;
}

/** One of the first rows, with the columns in which it has each kind of cell. */
interface Cells extends TableRow {
  readonly filled: readonly number[];
  readonly numbers: readonly number[];
  readonly words: readonly number[];
}

interface Row extends Cells {
  /** A known heading for a name or an ID, or one that `--name` gave. */
  readonly nameHeadings: readonly number[];
  /** Whether it fills more than half as many cells as the fullest row, as few titles do. */
  readonly isWide: boolean;
}

/** `sample` is the table's first rows, of which there is at least one. */
export function findHeader(
  sample: readonly TableRow[],
  choice: ColumnChoice,
  notation: Notation,
): Header {
  const rows = described(sample, choice, notation);
  const headsNames = (row: Row): boolean => row.nameHeadings.length > 0;
  const others = rows.filter((row) =>
    !headsNames(row) && !isUnderHeadings(row, rows)
  );
  const candidates = [
    ...rows.filter(headsNames),
    ...others.filter(({ cells }) => cells.length > 1),
    // One cell at the far left is a title, unless it is all the header there is.
    ...others.filter(({ cells }) => cells.length === 1),
  ];
  const { subjects, name, within, across } = choice;
  // Steps 1 and 2.
  for (const list of [subjects, ...[name, within, across].filter(Boolean)]) {
    for (const row of candidates) {
      const header = headerAt(row, rows);
      if (holds(header, list)) return header;
    }
  }
  // Step 3. A title such as "Name:, Ms Li" is narrow, but so is the upper of two rows.
  const overNames = rows.find((row, at) =>
    headsNames(row) && (row.isWide || isLowerRow(row, rows[at + 1]))
  );
  if (overNames) return headerAt(overNames, rows);
  // Step 4.
  return headerAboveMarks(rows, placesIn(subjects));
}

/** Whether the list names a heading, and the header has all that it names. No list means the contest's subjects. */
function holds(header: Header, list: Headings | undefined): boolean {
  const has = (item: string): boolean => header.has(item);
  if (list === undefined) {
    return CONTEST_HEADINGS.every((headings) => headings.some(has));
  }
  const items = header.itemsOf(list);
  return items.some(has) &&
    items.every((item) => has(item) || placeIn(item) !== undefined);
}

/** Whether the row has numbers, and an earlier wide row has a cell over at least half of them. */
function isUnderHeadings(
  { line, numbers }: Row,
  rows: readonly Row[],
): boolean {
  const covers = ({ cells }: Row): boolean =>
    2 * numbers.filter((column) => cells[column]).length >= numbers.length;
  return numbers.length > 0 &&
    rows.some((above) => above.line < line && above.isWide && covers(above));
}

/**
 * Starts at the first row with a mark, and goes up past any students who have none.
 * `places` are the subjects' columns, if they are known.
 *
 *     ,Art,        a header          Year 7       a title, so there is no header
 *     ada,,        a student         ada,,        a student
 *     bo,70,65     the first mark    bo,70,65     the first mark
 */
function headerAboveMarks(
  rows: readonly Row[],
  places: readonly number[],
): Header {
  const wide = rows.filter(({ isWide }) => isWide);
  // Without places, the last of these rows shows a column that holds numbers.
  const marked = places.length > 0
    ? places
    : wide.findLast(({ numbers }) => numbers.length > 0)?.numbers.slice(0, 1);
  const student = wide.find(({ numbers }) =>
    marked?.some((column) => numbers.includes(column))
  );
  if (student === undefined) return headerAt(wide[0], rows);

  const marks = new Set([...places, ...student.numbers]);
  let firstStudent = student;
  for (const row of rows.slice(0, rows.indexOf(student)).reverse()) {
    const overMarks = row.words.filter((column) => marks.has(column));
    // A title stands in the first column, whatever is below it.
    const headsMarks = overMarks.some((column) => row.isWide || column > 0);
    if (headsMarks || row.nameHeadings.length > 0) return headerAt(row, rows);
    const isTitle = overMarks.length > 0 ||
      !linesUp(row, student.cells.length, student.width);
    if (isTitle) break;
    firstStudent = row;
  }
  return Header.lacking(student, firstStudent.line);
}

/** The header that the row makes, with the row below or above if one belongs to it. */
function headerAt(row: Row, rows: readonly Row[]): Header {
  const at = rows.indexOf(row);
  const [above, below, next] = [rows[at - 1], rows[at + 1], rows[at + 2]];
  if (isLowerRow(row, below, next)) return Header.of(row, below);
  if (above && isUpperRow(above, row)) return Header.of(above, row);
  return Header.of(row);
}

/** Whether the row below a header's first has more headings, and is not the first student. */
function isLowerRow(upper: Row, lower?: Row, next?: Row): boolean {
  if (lower === undefined) return false;
  return upper.nameHeadings.length > 0
    ? addsHeadingsButNoName(upper, lower)
    : splitsMergedCells(upper, lower, next);
}

/**
 * For an upper row with a heading for names. Numbers in the lower row are full
 * marks, unless one stands under the blank that a merged cell leaves.
 *
 *     Name  Term 1            Name  Test 1
 *           Art     Maths           1       2
 */
function addsHeadingsButNoName(upper: Row, lower: Row): boolean {
  const isNew = (column: number): boolean =>
    Boolean(lower.cells[column]) && lower.cells[column] !== upper.cells[column];
  // A name makes the lower row a student, and a heading for one makes the upper a title.
  const names = [...upper.nameHeadings, ...nameColumns(lower.cells)];
  if (names.some(isNew)) return false;
  const numbers = lower.numbers.filter(isNew);
  if (numbers.length === 0) return lower.words.some(isNew);
  return numbers.some((at) => at > upper.nameHeadings[0] && !upper.cells[at]);
}

/**
 * For an upper row with no such heading. The lower row then heads the names; or is
 * blank where the `next` has a name; or has a word where the `next` has a mark.
 *
 *           Test 1               Test 1                Test 1
 *     Name  1       2            1       2       Who   1       Sum
 *     ada   3       4       ada  3       4       ada   3       7
 */
function splitsMergedCells(upper: Row, lower: Row, next?: Row): boolean {
  // One cell at the far left is a title.
  if (upper.cells.length === 1) return false;
  if (lower.nameHeadings.length > 0) return true;
  if (next === undefined) return false;
  const isUnderMerge = (column: number): boolean =>
    column > upper.filled[0] && !upper.cells[column];
  const hasNoName = ["", upper.cells[0]].includes(lower.cells[0]) &&
    next.cells[0] !== "";
  if (hasNoName) return [...lower.numbers, ...lower.words].some(isUnderMerge);
  const nextMarks = new Set(next.numbers);
  return lower.words.some((at) => isUnderMerge(at) && nextMarks.has(at));
}

/**
 * Whether a row is needed to tell repeated headings apart. One cell is only a title.
 *
 *           Term 1         Term 2
 *     Name  Art     Maths  Art     Maths
 */
function isUpperRow(upper: Row, lower: Row): boolean {
  const headsNames = lower.nameHeadings.length > 0;
  if (upper.cells.filter(Boolean).length < 2) return false;
  if (headsNames) return repeatsIn(lower.cells).size > 0;
  // The lower row may be a student's, whose marks may repeat.
  return upper.nameHeadings.length === 0 &&
    repeatsIn(lower.words.map((column) => lower.cells[column])).size > 0;
}

/** Sorts each row's cells by their kind, and finds its headings for names. */
function described(
  sample: readonly TableRow[],
  { name = [] }: ColumnChoice,
  notation: Notation,
): Row[] {
  const rows = sample.map((row) => {
    const filled = columnsWhere(row.cells, () => true);
    const { mark: numbers = [], word: words = [] } = Object.groupBy(
      filled,
      (column) => notation.kindOf(markText(row, column)),
    );
    return { ...row, filled, numbers, words };
  });
  const fullest = Math.max(...rows.map(({ filled }) => filled.length));
  const asked = new Set(splitList(name).map(fold));
  // If `--name` gives places, a known word elsewhere is not the names' heading.
  const places = placesIn(name);
  return rows.map((row) => {
    const { cells, words, filled } = row;
    const nameHeadings = [
      ...nameColumns(cells).filter((at) =>
        places.length === 0 || places.includes(at)
      ),
      ...idColumns(cells),
      ...words.filter((at) => asked.size > 0 && asked.has(fold(cells[at]))),
    ].filter((column) => !isStudentsWord(row, column, rows));
    return { ...row, nameHeadings, isWide: 2 * filled.length > fullest };
  });
}

/**
 * A student's role may be "student", which is also a heading for names. Unlike a
 * heading, it recurs in rows of marks, or follows a name in a row below a full one.
 */
function isStudentsWord(
  { cells, line, filled, numbers, words }: Cells,
  column: number,
  rows: readonly Cells[],
): boolean {
  const recursIn = (other: Cells): boolean =>
    other.cells[column] === cells[column] && other.numbers.length > 0 &&
    other.cells.join() !== cells.join();
  const followsName = numbers.length > 0 && column > words[0];
  const isFullRowAbove = (other: Cells): boolean =>
    other.line < line && filled.every((at) => other.cells[at]);
  return rows.some(recursIn) || (followsName && rows.some(isFullRowAbove));
}

function placesIn(list: Headings = []): number[] {
  return splitList(list).flatMap((item) => placeIn(item) ?? []);
}
