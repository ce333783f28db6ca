// deno-lint-ignore-file no-import-prefix -- by URL there is no import map
/** The part of papaparse that is used, with the types that it lacks. */
import papaparse from "npm:papaparse@5.7.2";

/** The records of some text, and its faults of quoting by record. */
export interface Parsed {
  readonly data: string[][];
  readonly errors: readonly { readonly code: string; readonly row: number }[];
}

interface Papa {
  parse(
    text: string,
    config: { delimiter: string; newline?: string; preview?: number },
  ): Parsed;
  unparse(
    records: string[][],
    config?: { delimiter: string; escapeFormulae: RegExp },
  ): string;
}

/** Nothing that `mod.ts` or the contest path reaches may import this. */
export const papa: Papa = papaparse;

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
