/** Reads the files that `--avoid` names. */

import { InputError, messageOf } from "../input_error.ts";
import {
  groupTableReader,
  isResultTable,
  readGroupLines,
} from "../read/earlier_groups.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import { Directory } from "../rivals/roster/directory.ts";
import { visible } from "../wording.ts";
import { Failure } from "./failure.ts";
import { readBytes } from "./input.ts";
import { readSaved } from "./reading.ts";
import type { Call } from "./run.ts";
import { asFlag } from "./spelling.ts";

/** Enough for the header of any gradebook. */
const START_LENGTH = 2 ** 18;

/** The groups in all of them, as students. An empty file, as of a week with no pairs, has none. */
export async function readAvoided(
  { flags, terminal }: Call,
  book: Gradebook,
): Promise<number[][]> {
  const directory = new Directory(book.roster.names);
  const remedy = `${
    book.fullerName ?? "a column for IDs"
  }, and the same names in this file`;
  const groups: number[][][] = [];
  for (const path of flags.texts("avoid")) {
    const source = `--avoid "${visible(path)}"`;
    const note = (text: string): void => terminal.note(`${source}: ${text}`);
    try {
      const names = await readSaved<string[][]>(
        readBytes(path, terminal, ""),
        note,
        {
          kind: "gradebook",
          empty: [],
          async text(scanner, asTable) {
            const start = await scanner.lookAhead(() =>
              scanner.takeText(START_LENGTH)
            );
            return await (isResultTable(start)
              ? asTable()
              : readGroupLines(scanner, directory));
          },
          table: (table) => groupTableReader(table, book.nameHeadings ?? []),
        },
      );
      groups.push(directory.resolve(names, remedy, note));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Failure(`${source}: ${messageOf(error, asFlag)}`);
    }
  }
  return groups.flat();
}
