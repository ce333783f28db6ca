import { papa } from "../../papaparse.ts";
import type { Listing } from "../pairs.ts";
import { writeRecords } from "./records.ts";

/** A header, and a row for each pair. Needs a heading for each subject. */
export function* writeCsv(
  listing: Listing,
  subjects: readonly string[],
): Generator<string> {
  yield `${["first", "second", ...subjects, "total"].map(escape).join(",")}\n`;
  const commas = subjects.map(() => ",");
  yield* writeRecords(listing, {
    glue: ["", ",", ...commas, ",", "\n"],
    escape,
  });
}

/** A spreadsheet would run a cell that starts like a formula. */
function escape(text: string): string {
  return papa.unparse([[text]], { escapeFormulae: /^[=+\-@\t\r]/ });
}
