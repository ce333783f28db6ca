import { papa, type Parsed } from "../../papaparse.ts";

/** The records of text whose lines end in a bare LF. O(text). */
export function parseRecords(
  text: string,
  delimiter: string,
  preview?: number,
): Parsed {
  // After padding, papaparse would take a cell's quotes for part of its text.
  if (delimiter !== " " && text.includes(' "')) {
    const quoted = new RegExp(
      `(^|[\n\\${delimiter}]) *("[^"]*(?:""[^"]*)*")`,
      "g",
    );
    text = text.replace(quoted, "$1$2");
  }
  return papa.parse(text, { delimiter, newline: "\n", preview });
}
