/**
 * What rivals does when one partner each is wanted: it matches the students, says
 * how that went, and prints the partners, those left over, or the whole sheet.
 */

import { option } from "../options.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import { isBest } from "../rivals/query.ts";
import { sheetOf } from "../rivals/roster/sheet.ts";
import { closestFirst } from "../rivals/select/closest_first.ts";
import { lengthOf } from "../rivals/select/listing.ts";
import {
  groupsOf,
  type Matching,
  matchPairs,
} from "../rivals/select/matching.ts";
import { notesOnMatching } from "../rivals/select/notes.ts";
import type { Writer } from "../rivals/write/writer.ts";
import { quote } from "../wording.ts";
import { loaded } from "./failure.ts";
import type { FlagQuery } from "./rivals_flags.ts";
import type { Call, Output } from "./run.ts";

/** Prints the notes, and gives the result. */
export async function solveMatching(
  call: Call,
  book: Gradebook,
  query: FlagQuery,
  writer: Writer,
): Promise<Output> {
  const matching = await match(call, book, query);
  const { roster: { names }, unmatched } = matching;
  const isCount = call.flags.has("count");
  const isUnmatchedOnly = call.flags.has("unmatched");

  if (query.format === "sheet" && !isCount) {
    const { writeSheet } = await loaded(import("../rivals/write/sheet.ts"));
    return writeSheet(
      book.sheet ?? sheetOf(book.roster, book.subjects),
      matching,
      query,
      isUnmatchedOnly,
      book.withUnambiguousMarks,
    );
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

/** Matches the students, and prints the notes on how that went. */
async function match(
  call: Call,
  book: Gradebook,
  query: FlagQuery,
): Promise<Matching> {
  const { flags, terminal: { note } } = call;
  const avoid = flags.has("avoid")
    ? await (await import("./avoid.ts")).readAvoided(call, book)
    : undefined;
  const method = isBest(query)
    ? (await import("../rivals/optimal/best_partners.ts")).bestPartners
    : closestFirst;
  const matching = matchPairs(book.roster, { ...query, avoid }, method);
  const labels = {
    subjects: book.subjects.map(quote),
    sides: book.sides,
    // A note points to this flag for the full list, unless that is being printed.
    unmatched: flags.has("unmatched") ? undefined : option("unmatched"),
  };
  for (const text of notesOnMatching(matching, query, labels)) note(text);
  return matching;
}
