/** What rivals does when one partner each is wanted. */

import type { Gradebook } from "../read/gradebook/gradebook.ts";
import {
  noteOnBalance,
  noteOnGaps,
  noteOnUnmatched,
} from "../rivals/write/report.ts";
import { sheetOf } from "../rivals/roster/sheet.ts";
import { lengthOf } from "../rivals/select/listing.ts";
import { groupsOf, matchPairs } from "../rivals/select/matching.ts";
import type { Writer } from "../rivals/write/writer.ts";
import { loaded } from "./failure.ts";
import type { FlagQuery } from "./rivals_flags.ts";
import type { Call, Output } from "./run.ts";

/** Matches the students, says how that went, and gives what is to be printed. */
export async function printMatching(
  call: Call,
  book: Gradebook,
  query: FlagQuery,
  writer: Writer,
): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const avoid = flags.has("avoid")
    ? await (await import("./avoid.ts")).readAvoided(call, book)
    : undefined;
  const matching = matchPairs(book.roster, { ...query, avoid });
  const { roster: { names }, unmatched } = matching;
  const isUnmatchedOnly = flags.has("unmatched");
  const isBest = query.optimal || query.everyone;
  const hasPairs = matching.batches[0].seconds.length > 0;
  if (isBest) note(noteOnGaps(matching, query.weights));
  if (isBest && hasPairs && book.sides?.length === 2) {
    note(noteOnBalance(matching, book.subjects, book.sides));
  }
  if (!isUnmatchedOnly && (!isBest || unmatched.length > 0)) {
    const hint = !isBest && unmatched.length > 1
      ? "; --optimal leaves as few as can be"
      : "";
    note(noteOnUnmatched(matching) + hint);
  }

  const groups = query.everyone && writer.groups
    ? groupsOf(matching)
    : undefined;
  if (flags.has("count")) {
    return [
      `${
        isUnmatchedOnly
          ? unmatched.length
          : groups?.length ?? lengthOf(matching)
      }\n`,
    ];
  }
  if (query.format === "sheet") {
    const { writeSheet } = await loaded(import("../rivals/write/sheet.ts"));
    return writeSheet(
      book.sheet ?? sheetOf(book.roster, book.subjects),
      matching,
      query,
      isUnmatchedOnly,
    );
  }
  if (isUnmatchedOnly) return writer.names(names, unmatched);
  return (groups && writer.groups?.(names, groups)) ??
    writer.pairs(matching, book.subjects);
}
