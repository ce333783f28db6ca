/**
 * Reads the weeks of a file that `--avoid` names. With a header, it is a sheet, or
 * the pairs of the `csv` format. With none, it has a group on each line: the `text`
 * or `jsonl` format, or names that someone typed.
 *
 *     ada bo
 *     Li, Na & Wu, Di
 *     {"first":"ada","second":"bo"}
 */
import { most } from "../../arrays.ts";
import { fold, splitList } from "../../typed_text.ts";
import { unguarded } from "../../formula_guard.ts";
import { unexpected } from "../../input_error.ts";
import {
  asWeeks,
  type Group,
  type People,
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
import { isHeaded, usedColumns } from "./week_signs.ts";
import { type Context, weeksIn } from "./weeks.ts";

/** This much of a text's start is searched for a header. */
const START_LENGTH = 2 ** 18;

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

/** The weeks of a text. One with a header is passed on to `asTable`. */
export async function weeksInText(
  scanner: Scanner,
  asTable: () => Promise<Week[]>,
  context: Context,
): Promise<Week[]> {
  const start = await scanner.lookAhead(() => scanner.takeText(START_LENGTH));
  // Typed names need not be valid CSV, so the lines are cut only roughly.
  const hasHeader = start.split("\n", SAMPLE_ROWS).some((line) =>
    isHeader(line.replaceAll('"', "").trim().split(/ *[,;|\t] */), context)
  );
  if (hasHeader) return await asTable();

  const lists: (readonly string[])[] = [];
  while (await scanner.awaitLine()) {
    const text = scanner.peekLine();
    lists.push(
      /^\{\s*"/.test(text)
        ? namesInJson(text, scanner.line)
        : namesInLine(text, context.people),
    );
    scanner.endLine(scanner.lineEnd());
  }
  return weeksInLists(lists, context);
}

/** The weeks of a workbook's rows, or of text with a header. */
export function weeksInTable(
  guarded: readonly TableRow[],
  context: Context,
): Week[] {
  const rows = guarded.map((row) => ({
    ...row,
    cells: row.cells.map(unguarded),
  }));
  const top = rows.slice(0, SAMPLE_ROWS)
    .findIndex(({ cells }) => isHeader(cells, context));
  if (top < 0) return weeksInLists(rows.map(({ cells }) => cells), context);
  if (isOfPairs(rows[top].cells)) {
    const pairs = rows.slice(top + 1).map(({ cells }) => cells.slice(0, 2));
    return weeksInLists(pairs, context);
  }
  // A sort may have left students above the header.
  return weeksInSheet(rows[top], rows.toSpliced(top, 1), context);
}

/** A header has more known headings than names: "group 1, ada, bo" is none. */
function isHeader(
  cells: readonly string[],
  { people, columns }: Context,
): boolean {
  if (isOfPairs(cells)) return true;
  const telling = columns?.name.length ? columns.name : columns?.subjects;
  const alike = [
    ...usualNameColumns(cells),
    ...headedAlike(cells, columns, telling),
  ];
  const known = cells.filter((cell, at) =>
    cell !== "" &&
    (alike.includes(at) || cell === "group" || isHeaded(cell, "partner"))
  );
  const names = cells.filter((cell) => people.has(cell));
  return cells.length > 1 && known.length > names.length;
}

function isOfPairs(headings: readonly string[]): boolean {
  return headings.slice(0, 2).map(fold).join() === "first,second";
}

function weeksInSheet(
  header: TableRow,
  body: readonly TableRow[],
  context: Context,
): Week[] {
  const { people, columns } = context;
  const headings = header.cells;
  refuseSecondSheet(header, body);
  const names = nameColumnsIn(headings, body, context);
  const lacksNames = !body.some(({ cells }) => nameIn(cells, names));
  const rows = body.flatMap((row) => {
    const name = lacksNames ? String(row.line) : nameIn(row.cells, names);
    return name ? { ...row, person: people.named(name) } : [];
  });

  // A file of only names and groups can mean nothing else, whatever its groups are called.
  const group = headings.findIndex((heading) => isHeaded(heading, "group"));
  if (group >= 0 && !lacksNames && headings.length === names.length + 1) {
    // A spreadsheet may have made 1.0 of 1.
    const byLabel = Map.groupBy(
      rows.filter(({ cells }) => cells[group]),
      ({ cells }) => Number(cells[group]) || fold(cells[group]),
    );
    return asWeeks(Array.from(byLabel.values(), (some) => people.group(some)));
  }
  const used = [...names, ...headedAlike(headings, columns)];
  // Unlike a gradebook, such a file may give a student a row for each week.
  return weeksIn({ ...context, headings, rows, used, lacksNames }).flatMap(
    asWeeks,
  );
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
  { people, columns }: Context,
): number[] {
  const alike = headedAlike(headings, columns, columns?.name);
  if (alike.length === columns?.name.length) return alike;
  const singles = [...headings.keys()]
    .filter((at) => !isHeaded(headings[at], "partner")).map((at) => [at]);
  return [usualNameColumns(headings), ...singles].find((names) =>
    most(rows, ({ cells }) => people.has(nameIn(cells, names)))
  ) ?? [];
}

/** The columns here that have the headings of the gradebook's `wanted` columns. */
function headedAlike(
  headings: readonly string[],
  columns?: Columns,
  wanted: readonly number[] = columns ? usedColumns(columns) : [],
): number[] {
  const folded = headings.map(fold);
  return wanted.map((column) => {
    const heading = fold(columns?.headings[column] ?? "");
    // A blank or repeated heading is told by its place.
    return folded[column] === heading ? column : folded.indexOf(heading);
  }).filter((column) => column >= 0);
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
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(text);
  } catch {
    throw unexpected(quote(text), "a whole JSON object", line);
  }
  if (record.first === undefined && record.name === undefined) {
    throw unexpected(quote(text), 'the keys "first" and "second"', line);
  }
  return [record.first, record.second].filter((one) => typeof one === "string");
}

/** Lists of names as weeks. If none is a group, they are other rows, such as `ada,5,A`. */
function weeksInLists(
  lists: readonly (readonly string[])[],
  context: Context,
): Week[] {
  const groups = withIdsForLines(lists, context).map((names) =>
    context.people.group([], names.filter(Boolean))
  ).filter((group) => group.some(({ row }) => row));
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
 * are known by names that are all lines of the gradebook, and not all IDs.
 */
function withIdsForLines(
  lists: readonly (readonly string[])[],
  { people, columns, note }: Context,
): readonly (readonly string[])[] {
  const names = lists.flat().filter(Boolean);
  if (!columns?.isNamedById || names.every((name) => people.has(name))) {
    return lists;
  }
  const idAt = new Map(
    people.enrolled.map(({ row, name }) => [`${row?.line}`, name]),
  );
  if (!names.every((name) => idAt.has(name))) return lists;
  note("it has line numbers for names, which hold until rows move");
  return lists.map((lines) => lines.flatMap((line) => idAt.get(line) ?? []));
}
