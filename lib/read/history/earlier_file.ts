/**
 * Reads the weeks of a file that is not the gradebook. With a header, it is a
 * sheet, or the pairs of the `csv` format. With none, it has a group on each line:
 * the `text` or `jsonl` format, or names that someone typed.
 *
 *     ada bo
 *     Li, Na & Wu, Di
 *     {"first":"ada","second":"bo"}
 */
import { fold } from "../../fold.ts";
import { unguarded } from "../../formula_guard.ts";
import { unexpected } from "../../input_error.ts";
import { splitList } from "../../lists.ts";
import type { Note } from "../../options.ts";
import {
  asWeeks,
  type Group,
  type People,
  type Person,
  type Week,
} from "../../rivals/term.ts";
import { quote } from "../../wording.ts";
import {
  type Columns,
  nameIn,
  usualNameColumns,
} from "../gradebook/gradebook.ts";
import type { Scanner } from "../scanner.ts";
import { SAMPLE_ROWS, type TableRow } from "../table/table.ts";
import { isHeaded, peopleOf, weeksIn } from "./weeks.ts";

/** This week's gradebook, against which an earlier file is read. */
export interface ThisWeek {
  readonly people: People;
  /** Unset for the contest's format. */
  readonly columns?: Columns;
}

/** The ways to part a line's names. In a tie the earlier wins: its signs are rarer within a name. */
const SPLITTERS: readonly ((line: string) => readonly string[])[] = [
  (line) => line.split("\t"),
  (line) => line.split(/[;&|]| and /),
  splitList,
  // A list such as "ada, bo and cy".
  (line) => line.split(/[,;&|，、]| and /),
  // The `text` format, whose names may hold other spaces, such as U+3000.
  (line) => line.split(" "),
  (line) => line.split(/\s+/),
  // A spreadsheet may save each name in quotes.
  (line) => line.split(/[\t;]/).flatMap((cell) => splitList(cell)),
];

/** Whether the `start` of a text has a header. Typed names need not be valid CSV, so it is cut roughly. */
export function hasHeader(start: string, now: ThisWeek): boolean {
  return start.split("\n", SAMPLE_ROWS).some((line) => {
    const cells = line.replaceAll('"', "").split(/[,;|\t]/);
    return isHeader(cells.map((cell) => cell.trim()), now);
  });
}

/** A header has more known headings than names: "group 1, ada, bo" is none. */
function isHeader(
  cells: readonly string[],
  { people, columns }: ThisWeek,
): boolean {
  if (isOfPairs(cells)) return true;
  const usual = usualNameColumns(cells);
  const own = columns ? headedAlike(cells, columns, columns.name) : [];
  const known = cells.filter((cell, at) =>
    cell !== "" &&
    (usual.includes(at) || own.includes(at) || cell === "group" ||
      isHeaded(cell, "partner"))
  );
  const names = cells.filter((cell) => people.has(cell));
  return cells.length > 1 && known.length > names.length;
}

function isOfPairs(headings: readonly string[]): boolean {
  return headings.slice(0, 2).map(fold).join() === "first,second";
}

/** The weeks of a table's rows, which are a workbook's, or text with a header. */
export function weeksInTable(
  written: readonly TableRow[],
  now: ThisWeek,
  note: Note,
): Week[] {
  const { people, columns } = now;
  const all = written.map((row) => ({
    ...row,
    cells: row.cells.map(unguarded),
  }));
  const top = all.slice(0, SAMPLE_ROWS).findIndex(({ cells }) =>
    isHeader(cells, now)
  );
  if (top < 0) return weeksInLists(all.map(({ cells }) => cells), now, note);
  const headings = all[top].cells;
  if (isOfPairs(headings)) {
    const pairs = all.slice(top + 1).map(({ cells }) => cells.slice(0, 2));
    return weeksInLists(pairs, now, note);
  }

  // A sort may have left students above the header.
  const body = all.toSpliced(top, 1);
  refuseSecondSheet(all[top], body);
  const names = nameColumnsIn(headings, body, now);
  const rows = body.map((row) => {
    const name = nameIn(row.cells, names);
    return { ...row, person: name ? people.named(name) : undefined };
  });

  // A file of only names and groups can mean nothing else, whatever its groups are called.
  const group = headings.findIndex((heading) => isHeaded(heading, "group"));
  if (group >= 0 && names.length > 0 && headings.length === names.length + 1) {
    const labelled = rows.filter(({ cells }) => cells[group]);
    const byLabel = Map.groupBy(labelled, ({ cells }) => labelOf(cells[group]));
    return asWeeks(Array.from(byLabel.values(), peopleOf));
  }
  const marks = columns
    ? headedAlike(headings, columns, [
      ...columns.subjects,
      ...columns.within,
      ...columns.across,
    ])
    : [];
  const used = [...names, ...marks];
  const sheet = { headings, rows, used, hasNames: names.length > 0 };
  return weeksIn(sheet, people, note).flatMap(asWeeks);
}

/** A spreadsheet may have made 1.0 of 1. */
function labelOf(cell: string): number | string {
  return Number(cell) || fold(cell);
}

/** Each sheet numbers its groups from 1, so those of two in one file would merge. */
function refuseSecondSheet(header: TableRow, body: readonly TableRow[]): void {
  const second = body.find(({ cells }) =>
    (cells.includes("group") && cells.includes("partner")) ||
    cells.join() === header.cells.join()
  );
  if (second === undefined) return;
  throw unexpected(
    `another header, below that of line ${header.line}`,
    "each sheet in a file of its own",
    second.line,
  );
}

/** The columns that name students as the gradebook does: those headed alike, or else those that hold its names. */
function nameColumnsIn(
  headings: readonly string[],
  rows: readonly TableRow[],
  { people, columns }: ThisWeek,
): number[] {
  if (columns) {
    const alike = headedAlike(headings, columns, columns.name);
    if (!alike.includes(-1)) return alike;
  }
  const singles = [...headings.keys()]
    .filter((at) => !isHeaded(headings[at], "partner")).map((at) => [at]);
  const holdsNames = (names: number[]): boolean =>
    rows.filter(({ cells }) => people.has(nameIn(cells, names))).length >
      rows.length / 2;
  return [usualNameColumns(headings), ...singles].find(holdsNames) ?? [];
}

/** For each `wanted` column of the gradebook, the one with its heading here, or -1. */
function headedAlike(
  headings: readonly string[],
  columns: Columns,
  wanted: readonly number[],
): number[] {
  const folded = headings.map(fold);
  return wanted.map((column) => {
    const heading = fold(columns.headings[column] ?? "");
    // A blank or repeated heading is told by its place.
    return folded[column] === heading ? column : folded.indexOf(heading);
  });
}

/** The weeks of a text with a group on each line. */
export async function weeksInLines(
  scanner: Scanner,
  now: ThisWeek,
  note: Note,
): Promise<Week[]> {
  const lists: (readonly string[])[] = [];
  while (await scanner.awaitLine()) {
    const text = scanner.peekLine();
    const isJson = /^\{\s*"/.test(text);
    lists.push(
      isJson ? namesInJson(text, scanner.line) : namesInLine(text, now.people),
    );
    scanner.endLine(scanner.lineEnd());
  }
  return weeksInLists(lists, now, note);
}

/** A name may hold a space or a comma, so the split that finds most students is taken. */
function namesInLine(text: string, people: People): readonly string[] {
  if (people.has(text) && !text.includes("\t")) return [text];
  let [best, mostKnown] = [[text], -1];
  for (const split of SPLITTERS) {
    const names = split(text).map((name) => name.trim()).filter(Boolean);
    if (names.length < 2) continue;
    const known = names.filter((name) => people.has(name)).length;
    if (known > mostKnown) [best, mostKnown] = [names, known];
  }
  return best;
}

/** A line of `jsonl` has a pair, or the `name` of a student with no partner. */
function namesInJson(text: string, line: number): string[] {
  const { first, second, name } = parseObject(text, line);
  if (first === undefined && name === undefined) {
    throw unexpected(quote(text), 'the keys "first" and "second"', line);
  }
  return [first, second].filter((name) => typeof name === "string");
}

function parseObject(text: string, line: number): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw unexpected(quote(text), "a whole JSON object", line);
  }
}

/** Lists of names as weeks. If none is a group, they are other rows, such as `ada,5,A`. */
function weeksInLists(
  lists: readonly (readonly string[])[],
  now: ThisWeek,
  note: Note,
): Week[] {
  const byLine = peopleByLine(lists.flat().filter(Boolean), now);
  if (byLine) note("it has line numbers for names, which hold until rows move");
  const personOf = (name: string): Person =>
    byLine?.get(name) ?? now.people.named(name);
  const groups = lists.map((names) => [
    ...new Set(names.filter(Boolean).map(personOf)),
  ]);
  // A student's partner may have left, but a mark is no partner.
  const isGroup = (group: Group): boolean => {
    const students = group.filter(({ row }) => row).length;
    const words = group.filter(({ name }) => /\p{L}/u.test(name)).length;
    return students > 1 ||
      (students === 1 && group.length === 2 && words === 2);
  };
  return groups.some(isGroup) ? asWeeks(groups) : [];
}

/**
 * Results of version 1.0.0 give line numbers where IDs now name the students. They
 * are known by `names` that are all lines of the gradebook, and not all IDs.
 */
function peopleByLine(
  names: readonly string[],
  { people, columns }: ThisWeek,
): Map<string, Person> | undefined {
  if (!columns?.isNamedById || names.every((name) => people.has(name))) return;
  const byLine = new Map(
    people.enrolled.map((one) => [`${one.row?.line}`, one]),
  );
  if (names.every((name) => byLine.has(name))) return byLine;
}
