/** The columns to take, or to suggest, when the user has named none. */
import { typed } from "../../fold.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { isNumeric } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import type { Header } from "./header.ts";
import {
  CONTEST_HEADINGS,
  idColumns,
  isNeverAMark,
  isUnlikelyMark,
} from "./headings.ts";
import { bareMark } from "./mark.ts";
import { isAbsent, isNoStudent, isPostingPolicy } from "./words.ts";

const SUGGESTED = 3;
/** So many marks do not run 1, 2, 3 and so on by chance. */
const FEWEST_SERIALS = 10;

/** The contest's subjects, or the only three there are; else a refusal. */
export function defaultSubjects(
  header: Header,
  sample: readonly TableRow[],
  name: readonly number[],
  taken: readonly number[],
): number[] {
  const known = CONTEST_HEADINGS.flatMap((forms) =>
    forms.find((form) => header.matches(form).length > 0) ?? []
  );
  if (known.length === CONTEST_HEADINGS.length) {
    return known.map((heading) => header.column(heading));
  }
  const { headings, line } = header;
  const body = bodyOf(header, sample);
  const others = [...headings.keys()].filter((column) =>
    headings[column] !== "" && !name.includes(column) && !taken.includes(column)
  );
  // A stray word does not count against a column: its own line will be refused.
  const numeric = others.filter((column) => shareOfMarks(body, column) >= 0.5);
  const possible = numeric.filter((column) =>
    !isNeverAMark(headings[column]) && !holdsSerials(body, column)
  );
  const likely = possible.filter((column) => !isUnlikelyMark(headings[column]));
  if (name.length > 0 && others.length === 3 && likely.length === 3) {
    return likely.map((column) => header.column(headings[column]));
  }
  if (possible.every((column) => isNumeric(headings[column]))) {
    const wanted = "a header of words above columns of marks";
    throw unexpected(quote(headings.join(",")), wanted, line);
  }
  const all = listed(
    possible.map((column) => quote(headings[column])),
    LIMITS.subjects,
  );
  const example = suggestion(
    header,
    body,
    likely.length > 0 ? likely : possible,
  );
  throw new InputError(
    `cannot tell which columns are marks. These hold numbers: ${all}.\n` +
      `Name the subjects, as in ${option("subjects", example)}`,
    line,
  );
}

/** Whether most of what a column holds is marks. */
export function holdsMarks(
  header: Header,
  sample: readonly TableRow[],
  column: number,
): boolean {
  return shareOfMarks(bodyOf(header, sample), column) >= 0.5;
}

/** The option that would give each student a name of their own, by adding to the `name` columns. */
export function suggestName(
  header: Header,
  sample: readonly TableRow[],
  taken: readonly number[],
  name: readonly number[],
): string {
  const body = bodyOf(header, sample);
  const distinct = [...header.headings.keys()].filter((column) => {
    const cells = new Set(body.map((cells) => cells[column] || undefined));
    return header.headings[column] && !taken.includes(column) &&
      !name.includes(column) &&
      cells.size === body.length && !cells.has(undefined);
  });
  const ids = name.length > 0 ? idColumns(header.headings) : [];
  const column = distinct.find((at) => ids.includes(at)) ??
    distinct.find((at) => shareOfMarks(body, at) < 0.5) ??
    distinct.find((at) => isNeverAMark(header.headings[at]));
  return option(
    "name",
    column === undefined
      ? `${listOf(header, name)},COLUMN`.replace(/^,/, "")
      : listOf(header, [...name, column]),
  );
}

/** A few of the columns, which can be named and read as they stand if any can. */
function suggestion(
  header: Header,
  body: string[][],
  columns: number[],
): string {
  const sound: number[] = [];
  let students = body;
  for (const column of columns.slice(0, LIMITS.subjects)) {
    const marked = students.filter((cells) => !isAbsent(cells[column] ?? ""));
    const isSound = shareOfMarks(body, column) === 1 &&
      header.matches(header.headings[column]).length === 1 &&
      (sound.length === 0 || 2 * marked.length >= students.length);
    if (!isSound) continue;
    students = marked;
    if (sound.push(column) === SUGGESTED) break;
  }
  return listOf(header, sound.length > 0 ? sound : columns.slice(0, 1));
}

function listOf({ headings }: Header, columns: readonly number[]): string {
  return joinList(columns.map((column) => typed(headings[column])));
}

function bodyOf({ lastLine }: Header, sample: readonly TableRow[]): string[][] {
  return sample.filter(({ line }) => line > lastLine).map(({ cells }) => cells)
    .filter((cells) => {
      const first = cells.find(Boolean) as string;
      return !isNoStudent(first) && !isPostingPolicy(first);
    });
}

function shareOfMarks(body: readonly string[][], column: number): number {
  const cells = body.map((cells) => cells[column] ?? "").filter((cell) =>
    !isAbsent(cell)
  );
  const marks = cells.filter((cell) => isNumeric(bareMark(cell)));
  return marks.length / Math.max(1, cells.length);
}

/** Whatever their heading, these are row numbers, IDs or times. */
function holdsSerials(body: readonly string[][], column: number): boolean {
  return body.every((cells) => /^\d{7,}$/.test(cells[column])) ||
    (body.length >= FEWEST_SERIALS &&
      body.every((cells, at) => cells[column] === `${at + 1}`));
}
