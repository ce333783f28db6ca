/**
 * The quick signs that a gradebook holds earlier weeks. To keep its rows and to
 * search them are both slow, so a gradebook with no sign is spared them.
 */
import { fold, splitList } from "../../typed_text.ts";
import type { Sheet, SheetRow } from "../../rivals/roster/sheet.ts";
import { type Columns, nameIn } from "../gradebook/gradebook.ts";
import { SAMPLE_ROWS, sampleOf, type Table } from "../table/table.ts";

/** What people and programs add to tell weeks apart: "Week 2 group", "group.1". */
const NUMBERING = /week|wk|[\d\s.,:_()#-]/gi;
/** Names differ from IDs, addresses and comments in which of these they hold. */
const TRAITS = [/\p{L}/u, /\d/, /@/, /\./, / /, / .* /, / .* .* /];
/** More partners than this were not typed by hand, so they are spelt as the names are. */
const MOST_TYPED_ROWS = 10_000;

/** Whether the heading is this word, in any letter case, and at most a week's number. */
export function isHeaded(heading: string, word: string): boolean {
  return heading.replace(NUMBERING, "").toLowerCase() === word;
}

/**
 * Whether the heading is that of a week's groups. Rivals writes "group" in lower
 * case, as a teacher seldom does. "Group" or "Oct 3 group" needs the `next` heading
 * to be its week's too: "partner", "gap", "Oct 3 partner" or "Oct 3 gap".
 */
export function isGroupHeading(heading: string, next: string = ""): boolean {
  if (heading.replace(NUMBERING, "") === "group") return true;
  return /group/i.test(heading) &&
    ["partner", "gap"].some((word) =>
      isHeaded(next, word) ||
      fold(next).replace(/s$/, "") === fold(heading).replace(/groups?/, word)
    );
}

/** Before the rows are read: whether some column's first cells could be names. */
export function mayHoldWeeks(table: Table, columns: Columns): boolean {
  const isAllRead = table.readRest === undefined;
  if (isAllRead || hasWeekHeading(columns)) return true;
  const rows = sampleOf(table);
  const traitsOf = (text: string): string =>
    TRAITS.map((trait) => trait.test(text)).join();
  const ofNames = new Set(
    rows.flatMap((row) => namesOf(row, columns)).map(traitsOf),
  );
  return spareColumns(columns.headings, columns).some((column) => {
    const filled = rows.map(({ cells }) => cells[column])
      .filter((cell) => cell && cell !== columns.headings[column]);
    // Partner cells all differ, as those of a class or a grade do not. A column
    // that is blank so far passes too, as its first rows may all be newcomers.
    const likeNames = [...new Set(filled)]
      .filter((cell) => ofNames.has(traitsOf(cell)));
    return likeNames.length >= filled.length / 2;
  });
}

/** Once they are read: whether two students name each other in some column. */
export function showsWeeks(sheet: Sheet, columns: Columns): boolean {
  if (hasWeekHeading(columns)) return true;
  const keyOf = sheet.rows.length > MOST_TYPED_ROWS ? String : fold;
  const namedIn = ({ cells }: SheetRow, column: number): string[] =>
    [cells[column] ?? "", ...splitList(cells[column] ?? "")].map(keyOf);

  // By name, a cell that holds it. One pass then finds the rows that are named.
  const cells = spareColumns(sheet.headings, columns).flatMap((column) =>
    someFilled(sheet.rows, column).flatMap((row) =>
      namedIn(row, column).map((name) => ({ name, row, column }))
    )
  );
  const naming = Map.groupBy(cells, ({ name }) => name);
  return naming.size > 0 &&
    sheet.rows.some((named) =>
      namesOf(named, columns).some((name) =>
        naming.get(keyOf(name))?.some(({ row, column }) =>
          row !== named &&
          namesOf(row, columns).some((own) =>
            namedIn(named, column).includes(keyOf(own))
          )
        )
      )
    );
}

/** Enough rows to judge a column by, spread evenly over those that fill it. */
export function someFilled<Row extends Pick<SheetRow, "cells">>(
  rows: readonly Row[],
  column: number,
): Row[] {
  const filled = rows.filter(({ cells }) => cells[column]);
  const step = Math.ceil(filled.length / SAMPLE_ROWS);
  return filled.filter((_, at) => at % step === 0);
}

/** The columns of names, marks, classes and sides. */
export function usedColumns(columns: Columns): number[] {
  const { name, subjects, within, across } = columns;
  return [...name, ...subjects, ...within, ...across];
}

function spareColumns(headings: readonly string[], columns: Columns): number[] {
  const used = usedColumns(columns);
  return [...headings.keys()].filter((column) => !used.includes(column));
}

function hasWeekHeading(columns: Columns): boolean {
  const { headings } = columns;
  return spareColumns(headings, columns).some((column) =>
    isHeaded(headings[column], "partner") ||
    isGroupHeading(headings[column], headings[column + 1])
  );
}

/** What a partner's cell may call the row. */
function namesOf(
  { cells, line }: Pick<SheetRow, "cells" | "line">,
  { name, isNamedById }: Columns,
): string[] {
  const own = nameIn(cells, name) || String(line);
  return isNamedById ? [own, String(line)] : [own];
}
