/**
 * What rivals does when one partner each is wanted: it matches the students, says
 * how that went, and prints the partners, those left over, or the whole sheet.
 */

import { unexpected } from "../input_error.ts";
import { option } from "../options.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import { isBest } from "../rivals/query.ts";
import { type Sheet, sheetOf } from "../rivals/roster/sheet.ts";
import { closestFirst } from "../rivals/select/closest_first.ts";
import { lengthOf } from "../rivals/select/listing.ts";
import {
  groupsOf,
  type Matching,
  matchPairs,
  type MatchQuery,
} from "../rivals/select/matching.ts";
import { notesOnMatching } from "../rivals/select/notes.ts";
import type { Writer } from "../rivals/write/writer.ts";
import { quote } from "../wording.ts";
import { loaded } from "./failure.ts";
import type { History } from "./history.ts";
import type { FlagQuery } from "./rivals_flags.ts";
import type { SavedGradebook } from "./rivals_reading.ts";
import type { Call, Output } from "./run.ts";

const NO_HISTORY: History = { ownWeeks: 0, brought: [], groups: [] };
/** A sheet has its header on line 1. */
const FIRST_SHEET_LINE = 2;

/** Prints the notes, and gives the result. */
export async function solveMatching(
  call: Call,
  book: SavedGradebook,
  query: FlagQuery,
  writer: Writer,
): Promise<Output> {
  const { flags } = call;
  const isCount = flags.has("count");
  const isUnmatchedOnly = flags.has("unmatched");
  const isSheet = query.format === "sheet" && !isCount;
  // A table's rows were kept if they may be needed. The contest's format has none.
  const sheet = book.sheet ??
    (isSheet || flags.has("avoid")
      ? sheetOf(book.roster, book.subjects)
      : undefined);
  if (sheet && isSheet) refuseMovedLines(book, sheet);
  const history = sheet && (flags.has("avoid") || await showsWeeks(book))
    ? await (await import("./history.ts")).readHistory(call, book, sheet)
    : NO_HISTORY;
  const matching = await match(call, book, { ...query, avoid: history.groups });
  const { roster: { names }, unmatched } = matching;

  if (sheet && isSheet) {
    const { writeSheet } = await loaded(import("../rivals/write/sheet.ts"));
    return writeSheet(sheet, matching, query, {
      ...history,
      separator: separatorOf(book),
      decimalMark: decimalMarkOf(book),
      isUnmatchedOnly,
    });
  }
  if (isUnmatchedOnly) {
    return isCount ? [`${unmatched.length}\n`] : writer.names(names, unmatched);
  }
  // Only some formats write a trio as one line. The others write its three pairs.
  if (query.everyone && writer.groups) {
    const groups = groupsOf(matching);
    return isCount ? [`${groups.length}\n`] : writer.groups(names, groups);
  }
  if (isCount) return [`${lengthOf(matching)}\n`];
  return writer.pairs(matching, book.subjects);
}

/** A sheet drops titles and empty rows, so partners that go by their lines would point at others. */
function refuseMovedLines(book: Gradebook, { rows }: Sheet): void {
  if (book.columns?.name.length !== 0) return;
  const moved = rows.find(({ line }, at) => line !== at + FIRST_SHEET_LINE);
  const naming = moved && book.suggestName?.();
  if (!naming) return;
  throw unexpected(
    "no heading of names, and rows that a sheet moves to other lines",
    `names for the partners: use ${naming}`,
    moved.line,
  );
}

async function showsWeeks({ sheet, columns }: Gradebook): Promise<boolean> {
  if (!sheet || !columns) return false;
  const signs = await import("../read/history/week_signs.ts");
  return signs.showsWeeks(sheet, columns);
}

/** Matches the students, and prints the notes on how that went. */
async function match(
  call: Call,
  book: Gradebook,
  query: MatchQuery,
): Promise<Matching> {
  const { flags, terminal: { note } } = call;
  const method = isBest(query)
    ? (await import("../rivals/optimal/best_partners.ts")).bestPartners
    : closestFirst;
  const matching = matchPairs(book.roster, query, method);
  const labels = {
    subjects: book.subjects.map(quote),
    sides: book.sides,
    // A note points to this flag for the full list, unless that is being printed.
    unmatched: flags.has("unmatched") ? undefined : option("unmatched"),
  };
  for (const text of notesOnMatching(matching, query, labels)) note(text);
  return matching;
}

/** The gradebook's own, but for spaces, between which a cell cannot be blank. */
function separatorOf({ style }: SavedGradebook): string {
  return style?.separator && style.separator !== " " ? style.separator : ",";
}

/** That of the first mark which has one. Failing that, a semicolon goes with a comma. */
function decimalMarkOf({ style, sheet, columns }: SavedGradebook): string {
  if (!(style && sheet && columns)) return ".";
  for (const { cells, outcome } of sheet.rows) {
    if (typeof outcome === "string") continue;
    for (const column of columns.subjects) {
      const [digits, last] = /[\d.,]*([.,])\d+/.exec(cells[column]) ?? [];
      // The point of 1.250 may only group its digits.
      if (digits && style.normalizeNumber(digits).includes(".")) return last;
    }
  }
  return style.separator === ";" ? "," : ".";
}
