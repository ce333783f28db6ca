import type { Listing } from "../pairs.ts";
import { writeRecords } from "./records.ts";

/** A JSON object for each pair. Needs a distinct heading for each subject. */
export function writeJsonl(
  listing: Listing,
  subjects: readonly string[],
): Iterable<string> {
  const keys = subjects.map((subject, index) =>
    `${index === 0 ? ',"differences":{' : ","}${JSON.stringify(subject)}:`
  );
  return writeRecords(listing, {
    glue: ['{"first":', ',"second":', ...keys, '},"total":', "}\n"],
    escape: JSON.stringify,
  });
}
