/** What rivals does when one partner each is wanted. */

import { option } from "../options.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import { isBest } from "../rivals/query.ts";
import { sheetOf } from "../rivals/roster/sheet.ts";
import { closestFirst } from "../rivals/select/closest_first.ts";
import { groupsOf, matchPairs } from "../rivals/select/matching.ts";
import { notesOnMatching } from "../rivals/select/notes.ts";
import type { Writer } from "../rivals/write/writer.ts";
import { quote } from "../wording.ts";
import { loaded } from "./failure.ts";
import type { FlagQuery } from "./rivals_flags.ts";
import type { Call, Output } from "./run.ts";

/** Matches the students, says how that went, and gives what is to be printed. */
export async function solveMatching(
  call: Call,
  book: Gradebook,
  query: FlagQuery,
  writer: Writer,
): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const avoid = flags.has("avoid")
    ? await (await import("./avoid.ts")).readAvoided(call, book)
    : undefined;
  const method = isBest(query)
    ? (await import("../rivals/optimal/best_partners.ts")).bestPartners
    : closestFirst;
  const matching = matchPairs(book.roster, { ...query, avoid }, method);
  const { roster: { names }, unmatched } = matching;
  const isUnmatchedOnly = flags.has("unmatched");
  const labels = {
    subjects: book.subjects.map(quote),
    sides: book.sides,
    unmatched: isUnmatchedOnly ? undefined : option("unmatched"),
  };
  for (const text of notesOnMatching(matching, query, labels)) note(text);

  // Only some formats write a trio as one line. The others write its three pairs.
  const groups = query.everyone && writer.groups
    ? groupsOf(matching)
    : undefined;
  if (flags.has("count")) {
    const lines = isUnmatchedOnly
      ? unmatched
      : groups ?? matching.batches[0].seconds;
    return [`${lines.length}\n`];
  }
  if (query.format === "sheet") {
    const { writeSheet } = await loaded(import("../rivals/write/sheet.ts"));
    return writeSheet(
      book.sheet ?? sheetOf(book.roster, book.subjects),
      matching,
      query,
      isUnmatchedOnly,
      book.withSameMarks,
    );
  }
  if (isUnmatchedOnly) return writer.names(names, unmatched);
  if (groups && writer.groups) return writer.groups(names, groups);
  return writer.pairs(matching, book.subjects);
}
