/** Splits delimited text into records, which are arrays of cells. */
import { papa, type Parsed } from "../../papaparse.ts";

/** The records of text whose lines end in a bare LF. */
export function parseRecords(
  text: string,
  delimiter: string,
  mostRecords?: number,
): Parsed {
  // In `a, "b"` papaparse would take the quotes for part of the text, so the
  // spaces before a quoted cell are removed first.
  if (delimiter !== " " && text.includes(' "')) {
    const quoted = new RegExp(
      `(^|[\n\\${delimiter}]) *("[^"]*(?:""[^"]*)*")`,
      "g",
    );
    text = text.replace(quoted, "$1$2");
  }
  return papa.parse(text, { delimiter, newline: "\n", preview: mostRecords });
}
