/**
 * Finds the header among a gradebook's first rows. There are three tries:
 *
 * 1. The first row that holds the subjects. A title may hold one too, so rows with
 *    a heading for names go first. Other rows are passed over if they have marks
 *    under a row of headings.
 *
 *        Subject:  Art           holds Art, but the next row goes first
 *        Name      Art  Club     the header
 *        ada       70   Art      passed over, as 70 stands under a heading
 *
 * 2. The first wide row with a heading for names. This serves subjects that go by
 *    place, such as #2, which any row has.
 * 3. The words just above the marks. With none, the file has no header.
 *
 * The row that is found may join the one above or below, as a header of two rows.
 */
import { fold, splitList } from "../../typed_text.ts";
import { placeIn } from "../table/places.ts";
import { linesUp, type TableRow } from "../table/table.ts";
import { Header, type Headings, repeatsIn } from "./header.ts";
import type { Notation } from "./marks.ts";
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
interface Row extends TableRow {
  readonly filled: readonly number[];
  readonly numbers: readonly number[];
  readonly words: readonly number[];
  /** Headings that say who a student is: Name, ID, or one that the user gave. */
  nameHeadings: readonly number[];
}

/** `sample` is the table's first rows, of which there is at least one. */
export function findHeader(
  sample: readonly TableRow[],
  choice: ColumnChoice,
  notation: Notation,
): Header {
  const rows = sample.map((row) => withKinds(row, notation));
  // A wide row fills more than half as many cells as the fullest. Few titles do.
  const fullest = Math.max(...rows.map(({ filled }) => filled.length));
  const wide = rows.filter(({ filled }) => 2 * filled.length > fullest);
  for (const row of rows) {
    row.nameHeadings = nameHeadingsIn(row, choice)
      .filter((column) => !isStudentsRole(row, column, wide));
  }

  // By the subjects' headings.
  const withNameHeading = rows.filter(({ nameHeadings }) =>
    nameHeadings.length > 0
  );
  const others = rows.filter((row) =>
    !withNameHeading.includes(row) && !isUnderHeadings(row, wide)
  );
  // One cell at the far left is a title, unless it is all the header there is.
  const candidates = [
    ...withNameHeading,
    ...others.filter(({ cells }) => cells.length > 1),
    ...others.filter(({ cells }) => cells.length === 1),
  ];
  for (const row of candidates) {
    const header = headerAt(row, rows);
    if (holdsSubjects(header, choice.subjects)) return header;
  }

  // By a heading for names, or else by the marks.
  for (const row of withNameHeading) {
    const header = headerAt(row, rows);
    if (2 * header.headings.filter(Boolean).length > fullest) return header;
  }
  return headerAboveMarks(rows, wide, placesIn(choice.subjects));
}

/** Whether a subject goes by its heading, and the header has all that do. */
function holdsSubjects(header: Header, subjects?: Headings): boolean {
  const has = (item: string): boolean => header.has(item);
  if (subjects === undefined) {
    return CONTEST_HEADINGS.every((headings) => headings.some(has));
  }
  const items = header.itemsOf(subjects);
  return items.some(has) &&
    items.every((item) => has(item) || placeIn(item) !== undefined);
}

/** Whether the row has numbers, and a wide row above has cells over at least half of them. */
function isUnderHeadings(
  { line, numbers }: Row,
  wide: readonly Row[],
): boolean {
  const covers = ({ cells }: Row): boolean =>
    2 * numbers.filter((column) => cells[column]).length >= numbers.length;
  return numbers.length > 0 &&
    wide.some((above) => above.line < line && covers(above));
}

/**
 * Starts at the first row with a mark, and goes up past any students who have none.
 *
 *     ,Art,        a header          Year 7       a title, so there is no header
 *     ada,,        a student         ada,,        a student
 *     bo,70,65     the first mark    bo,70,65     the first mark
 */
function headerAboveMarks(
  rows: readonly Row[],
  wide: readonly Row[],
  subjects: readonly number[],
): Header {
  // If the subjects are not known, the last row shows a column of numbers.
  const marked = subjects.length > 0
    ? subjects
    : wide.findLast(({ numbers }) => numbers.length > 0)?.numbers.slice(0, 1);
  const student = wide.find(({ numbers }) =>
    marked?.some((column) => numbers.includes(column))
  );
  if (student === undefined) return headerAt(wide[0], rows);

  const marks = new Set([...subjects, ...student.numbers]);
  let firstStudent = student;
  for (const row of rows.slice(0, rows.indexOf(student)).reverse()) {
    const overMarks = row.words.filter((column) => marks.has(column));
    // A title stands in the first column, whatever is below it.
    const headsMarks = overMarks.some((at) => at > 0 || wide.includes(row));
    if (headsMarks || row.nameHeadings.length > 0) return headerAt(row, rows);
    const isTitle = overMarks.length > 0 ||
      !linesUp(row, student.cells.length, student.width);
    if (isTitle) break;
    firstStudent = row;
  }
  return Header.lacking(student, firstStudent.line);
}

// Headers of two rows

/** The header that the row makes: with the row below, with the row above, or alone. */
function headerAt(row: Row, rows: readonly Row[]): Header {
  const at = rows.indexOf(row);
  const [above, below, next] = [rows[at - 1], rows[at + 1], rows[at + 2]];
  if (below && hasSubheadings(row, below, next)) return Header.of(row, below);
  // The row above tells repeated headings apart, unless it is one cell: a title.
  const needsAbove = above?.filled.length > 1 && repeatsIn(row.cells).size > 0;
  return needsAbove ? Header.of(above, row) : Header.of(row);
}

/**
 * Whether the `lower` row has more headings, and is not the first student. It shows
 * that in one of three ways:
 *
 *     it heads the names     it has no name         it has a word over a mark
 *
 *           Test 1           Name  Test 1                 Test 1
 *     Name  1       2              1       2        Who   1       Sum
 *     ada   3       4        ada   3       4        ada   3       7
 */
function hasSubheadings(upper: Row, lower: Row, next?: Row): boolean {
  if (upper.cells.length === 1) return false;
  // A cell that is merged downward is the same in both rows.
  const isNew = (column: number): boolean =>
    Boolean(lower.cells[column]) && lower.cells[column] !== upper.cells[column];
  // A cell that is merged across leaves blanks to its right.
  const isUnderMerge = (column: number): boolean =>
    column > upper.filled[0] && !upper.cells[column];

  const isNameAbove = upper.nameHeadings.length > 0;
  // If both rows head the names, the upper is a title, such as "Name:, Ms Li".
  if (lower.nameHeadings.some(isNew)) return !isNameAbove;

  const hasNoName = isNameAbove
    ? !upper.nameHeadings.some(isNew)
    : !isNew(0) && Boolean(next?.cells[0]);
  if (hasNoName) {
    // Numbers that split no merged cell are the tests' full marks.
    const numbers = lower.numbers.filter(isNew);
    if (numbers.length === 0) return lower.words.some(isNew);
    return [...numbers, ...lower.words].some(isUnderMerge);
  }

  const nextMarks = new Set(next?.numbers);
  return !isNameAbove &&
    lower.words.some((at) => isUnderMerge(at) && nextMarks.has(at));
}

// What a row holds

function withKinds(row: TableRow, notation: Notation): Row {
  const filled = columnsWhere(row.cells, () => true);
  const { mark: numbers = [], word: words = [] } = Object.groupBy(
    filled,
    (column) => notation.kindAt(row, column),
  );
  return { ...row, filled, numbers, words, nameHeadings: [] };
}

function nameHeadingsIn(
  { cells, words }: Row,
  { name = [], within = [], across = [] }: ColumnChoice,
): number[] {
  const given = [name, within, across].flatMap(splitList).map(fold);
  // If `--name` gives places, a known word elsewhere does not head the names.
  const places = placesIn(name);
  const isInPlace = (column: number): boolean =>
    places.length === 0 || places.includes(column);
  return [
    ...nameColumns(cells).filter(isInPlace),
    ...idColumns(cells),
    ...words.filter((at) =>
      given.length > 0 && given.includes(fold(cells[at]))
    ),
  ];
}

/**
 * "Student" is a heading for names, but may be a student's role too. A role recurs
 * in other rows of marks, or follows the name in one that has a full row above.
 */
function isStudentsRole(
  row: Row,
  column: number,
  wide: readonly Row[],
): boolean {
  const recursIn = ({ cells, numbers }: Row): boolean =>
    cells[column] === row.cells[column] && numbers.length > 0 &&
    cells.join() !== row.cells.join();
  const isFullRowAbove = ({ cells, line }: Row): boolean =>
    line < row.line && row.filled.every((at) => cells[at]);
  const followsName = row.numbers.length > 0 && column > row.words[0];
  return wide.some(recursIn) || (followsName && wide.some(isFullRowAbove));
}

function placesIn(list: Headings = []): number[] {
  return splitList(list).flatMap((item) => placeIn(item) ?? []);
}
