/** Finds a gradebook's header, and which of its columns are meant. */
import { option } from "../../options.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { papa } from "../../papaparse.ts";
import { listed, quote, visible } from "../../wording.ts";
import { isNumeric } from "../table/decimal_mark.ts";
import { isAbsent } from "./words.ts";
import type { TableRow } from "../table/delimited.ts";
import { fold } from "../fold.ts";

const NAME_HEADINGS = ["name", "student", "姓名"];
const SUBJECT_HEADINGS = [
  ["chinese", "语文"],
  ["math", "数学"],
  ["english", "英语"],
];
const NO_SUBJECT =
  /(?:^|[^a-z])(?:id|no|number|class|section|total|sum|average|rank|age|year)(?:$|[^a-z])|^#$|号|班|总分|平均|名次|排名/;

/** The user's choice of columns: comma-separated headings, as typed. */
export interface ColumnChoice {
  readonly name?: string;
  readonly subjects?: string;
  readonly within?: string;
}

/** The header, and the columns to read. */
export interface Columns {
  readonly header: TableRow;
  readonly name: readonly number[];
  readonly subjects: readonly number[];
  readonly within?: number;
}

/** Refuses rather than guess which columns are marks. */
export function findColumns(
  sample: readonly TableRow[],
  choice: ColumnChoice,
): Columns {
  const [names, subjects] = [choice.name, choice.subjects].map(splitList);
  const header = findHeader(sample, [
    subjects?.map((heading) => [fold(heading)]) ??
      SUBJECT_HEADINGS,
    [names?.map(fold) ?? NAME_HEADINGS],
  ]);
  const column = (heading: string): number => requireColumn(header, heading);
  const name = names?.map(column) ?? findColumn(header, NAME_HEADINGS);
  const within = choice.within === undefined
    ? undefined
    : column(choice.within);
  const chosen = subjects?.map(column) ??
    defaultSubjects(sample, header, name, within);
  if (new Set(chosen).size < chosen.length) {
    throw unexpected(
      `a column named twice in ${option("subjects")}`,
      "each once",
    );
  }
  return { header, name, subjects: chosen, within };
}

/** Quotes protect a heading that holds a comma. */
function splitList(list?: string): string[] | undefined {
  return list === undefined
    ? undefined
    : papa.parse(list, { delimiter: "," }).data.flat();
}

/** The first row that bears out the best clue; or the first that is no title. */
function findHeader(
  sample: readonly TableRow[],
  [subjects, name]: string[][][],
): TableRow {
  const filled = ({ cells }: TableRow): number => cells.filter(Boolean).length;
  const widest = Math.max(...sample.map(filled));
  const wide = sample.filter((row) => 2 * filled(row) > widest);
  const holding = (
    rows: readonly TableRow[],
    clue: string[][],
  ): TableRow | undefined =>
    rows.find(({ cells }) =>
      clue.every((headings) =>
        cells.some((cell) => headings.includes(fold(cell)))
      )
    );
  return holding(wide, [...subjects, ...name]) ?? holding(sample, subjects) ??
    holding(wide, name) ?? wide[0];
}

/** The column under the first of `headings` that the header has, if any. */
function findColumn(
  { cells, line }: TableRow,
  headings: readonly string[],
): number[] {
  const folded = cells.map(fold);
  const heading = headings.find((one) => folded.includes(one));
  if (heading === undefined) return [];
  const column = folded.indexOf(heading);
  if (column === folded.lastIndexOf(heading)) return [column];
  throw unexpected(`two columns headed ${quote(cells[column])}`, "one", line);
}

function requireColumn(header: TableRow, heading: string): number {
  const [column] = findColumn(header, [fold(heading)]);
  if (column !== undefined) return column;
  const headings = listed(header.cells.filter(Boolean).map(quote), 40);
  throw unexpected(
    `no column headed ${quote(heading)}`,
    `one of ${headings}`,
    header.line,
  );
}

function defaultSubjects(
  sample: readonly TableRow[],
  header: TableRow,
  name: readonly number[],
  within?: number,
): number[] {
  const known = SUBJECT_HEADINGS.flatMap((headings) =>
    findColumn(header, headings)
  );
  if (known.length === SUBJECT_HEADINGS.length) return known;
  const { cells, line } = header;
  const body = sample.filter((row) => row.line > line);
  const others = [...cells.keys()].filter((column) =>
    cells[column] !== "" && !name.includes(column) && column !== within
  );
  const numeric = others.filter((column) => holdsNumbers(body, column));
  const headings = numeric.map((column) => cells[column]);
  const likely = headings.filter((heading) => !NO_SUBJECT.test(fold(heading)));
  if (name.length > 0 && others.length === 3 && likely.length === 3) {
    return numeric;
  }
  if (headings.length === 0 || headings.every(isNumeric)) {
    throw unexpected(
      quote(cells.join(",")),
      "a header of words above columns of marks",
      line,
    );
  }
  const example = (likely.length > 0 ? likely : headings).slice(0, 3);
  const all = listed(headings.map(quote), LIMITS.subjects);
  throw new InputError(
    `cannot tell which columns are marks. These hold numbers: ${all}.\n` +
      `Name the subjects, as in ${
        option("subjects", visible(papa.unparse([example])))
      }`,
    line,
  );
}

/** A stray word does not count against a column: its own line will be refused. */
function holdsNumbers(body: readonly TableRow[], column: number): boolean {
  const cells = body.map(({ cells }) => cells[column] ?? "")
    .filter((cell) => !isAbsent(cell));
  return cells.length > 0 && 2 * cells.filter(isNumeric).length >= cells.length;
}
