/** Finds a gradebook's header, and which of its columns are meant. */
import { fold } from "../../fold.ts";
import { unexpected } from "../../input_error.ts";
import { splitList } from "../../lists.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { isNumeric, isWord } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import { defaultSubjects, holdsMarks } from "./guesses.ts";
import { type Header, headerAt } from "./header.ts";
import { CONTEST_HEADINGS, nameColumns } from "./headings.ts";

/** Headings: an array, or as typed, with commas between. */
export type Headings = string | readonly string[];

/** The user's choice of columns. */
export interface ColumnChoice {
  readonly name?: Headings;
  readonly subjects?: Headings;
  readonly within?: Headings;
  readonly across?: Headings;
}

/** The header, and the columns to read. Only `subjects` is never empty. */
export interface Columns extends Record<keyof ColumnChoice, readonly number[]> {
  readonly header: Header;
}

/** Refuses rather than guess which columns are marks. */
export function findColumns(
  sample: readonly TableRow[],
  choice: ColumnChoice,
): Columns {
  const header = findHeader(sample, choice);
  refuseTransposed(header, sample, choice);
  const columns = (list?: Headings): number[] | undefined =>
    headingsIn(header, list)?.map((heading) => header.column(heading));
  const name = columns(choice.name) ??
    nameColumns(header.headings).map((at) =>
      header.column(header.headings[at])
    );
  const [within = [], across = []] = [choice.within, choice.across].map(
    columns,
  );
  // Moodle gives a mark and its feedback the same short name.
  const subjects =
    headingsIn(header, choice.subjects)?.map((heading) =>
      header.column(heading, (column) => holdsMarks(header, sample, column))
    ) ??
      defaultSubjects(header, sample, name, [...within, ...across]);
  if (new Set(subjects).size < subjects.length) {
    throw unexpected(
      `a column named twice in ${option("subjects")}`,
      "each once",
    );
  }
  return { header, name, subjects, within, across };
}

/** Quotes protect a heading that holds a comma, unless it stands alone. */
function headingsIn(
  header: Header,
  list?: Headings,
): readonly string[] | undefined {
  if (typeof list !== "string") return list;
  const parts = splitList(list);
  const isWhole = header.matches(list).length > 0 &&
    (parts.length === 1 ||
      parts.some((part) => header.matches(part).length === 0));
  return isWhole ? [list] : parts;
}

/** The first row that bears out the best clue; or the first that is no title. */
function findHeader(sample: readonly TableRow[], choice: ColumnChoice): Header {
  const namesIn = (header: Header): number[] =>
    headingsIn(header, choice.name)?.flatMap((one) => header.matches(one)) ??
      nameColumns(header.headings);
  const hasName = (header: Header): boolean => namesIn(header).length > 0;
  const hasSubjects = (header: Header): boolean =>
    (headingsIn(header, choice.subjects)?.map((one) => [one]) ??
      CONTEST_HEADINGS)
      .every((forms) => forms.some((one) => header.matches(one).length > 0));
  const filled = (cells: readonly string[]): number =>
    cells.filter(Boolean).length;
  const widest = Math.max(...sample.map(({ cells }) => filled(cells)));
  const isWide = ({ headings }: Header): boolean =>
    2 * filled(headings) > widest;

  const headers: Header[] = [];
  for (const index of sample.keys()) {
    const header = headerAt(sample, index, namesIn);
    if (isWide(header) && hasName(header) && hasSubjects(header)) return header;
    headers.push(header);
  }
  const wide = headers.filter(isWide);
  // Below a likelier header, a row with marks in it is a student, whatever it holds.
  const mayHead = (header: Header): boolean => {
    const numbers = header.headings.filter(isNumeric);
    return header.line <= wide[0].line ||
      (!wide.some((one) =>
        hasName(one) && one.line < header.line &&
        filled(one.headings) === widest
      ) &&
        2 * numbers.length < filled(header.headings) &&
        !headingsIn(header, choice.subjects)?.some(isNumeric));
  };
  return headers.find((header) => hasSubjects(header) && mayHead(header)) ??
    wide.find(hasName) ?? wide[0];
}

/** Refuses subjects that the header lacks, and that run down the first column. */
function refuseTransposed(
  header: Header,
  sample: readonly TableRow[],
  choice: ColumnChoice,
): void {
  const down = sample.filter(({ line }) => line > header.lastLine).map((
    { cells },
  ) => fold(cells[0]));
  const subjects = headingsIn(header, choice.subjects)?.map((one) => [one]) ??
    CONTEST_HEADINGS;
  const runsDown = (one: string): boolean =>
    isWord(one) && header.matches(one).length === 0 && down.includes(fold(one));
  const found = subjects.map((forms) => forms.find(runsDown));
  if (found.length === 0 || found.includes(undefined)) return;
  throw unexpected(
    `${
      listed((found as string[]).map(quote))
    } down the first column, so the students seem to run across the page`,
    "a row for each student: transpose the sheet, as Paste Special can",
    header.line,
  );
}
