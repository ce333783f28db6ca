/** The library's two readers of a matrix: one of text, and one of rows of cells. */

import { unexpected } from "../input_error.ts";
import type { Island } from "../island/island.ts";
import type { MethodOptions } from "../island/method_options.ts";
import { checkedForm, TABLE_FORMATS } from "../read/matrix/form.ts";
import { matrixReader } from "../read/matrix/table.ts";
import { readMatrixText, TEXT_FORMATS } from "../read/matrix/text.ts";
import { type ByteSource, readSource } from "../read/source.ts";
import { readHeld } from "../read/table/table.ts";
import { quote } from "../wording.ts";
import { knownOptions, type NoteOptions } from "./options.ts";
import { islandJob, METHOD_OPTIONS } from "./reconstruct.ts";
import { type Rows, tableOf } from "./rows.ts";

/** How `readIsland` reads. */
export interface ReadIslandOptions extends MethodOptions, NoteOptions {
  /** The matrix's format. By default it is told from the content. */
  readonly input?: "contest" | "phylip" | "nexus";
  /** Where the rows can be read in two ways: such as "lower,labels,diagonal". */
  readonly layout?: string;
  /** Of text without a BOM, such as "gbk". The default is UTF-8. */
  readonly encoding?: string;
}

/**
 * As `reconstructIsland`, for a contest, PHYLIP or NEXUS matrix as it streams
 * in. It may be gzipped. Rejects with an `InputError` if the text is malformed
 * or the method refuses it.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { formatIsland, readIsland } from "../../mod.ts";
 *
 * const island = await readIsland("3\nelm\noak 0.3\nyew 0.4 0.5\n");
 * assertEquals(formatIsland(island, "newick"), "(elm:0.1,oak:0.2,yew:0.3);\n");
 * ```
 */
export async function readIsland(
  source: ByteSource,
  options?: ReadIslandOptions,
): Promise<Island> {
  const given = knownOptions(options, [
    ...METHOD_OPTIONS,
    "input",
    "layout",
    "encoding",
  ]);
  const form = checkedForm(given, TEXT_FORMATS);
  const job = islandJob(given);
  return await readSource(source, {
    encoding: given.encoding,
    text: (scanner) =>
      readMatrixText(scanner, form, job, () => {
        const wanted =
          "the number of samples, or NEXUS. Parse a table first, and give its rows to islandFromRows";
        throw unexpected(quote(scanner.peekLine()), wanted, scanner.line);
      }),
  });
}

/** How `islandFromRows` reads. */
export interface IslandRowsOptions extends MethodOptions, NoteOptions {
  /** `table` is a square or a triangle. By default the cells tell. */
  readonly input?: "table" | "pairs";
  /** One of square, lower and upper, with any of header, labels and diagonal. */
  readonly layout?: string;
  /** The distances in a list of pairs: a heading, or a place such as "#3". */
  readonly column?: string;
  /** Its two columns of names, likewise: an array, or a string with a comma. */
  readonly name?: string | readonly string[];
  /** How many rows above the table are passed over. */
  readonly skip?: number;
}

/**
 * As `reconstructIsland`, for a table as the program reads it: a square, a
 * triangle or one pair a row, with any title, header and labels. In messages,
 * the first row is line 1.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { formatIsland, islandFromRows } from "../../mod.ts";
 *
 * const island = islandFromRows([["elm"], ["oak", 3], ["yew", "4", "5"]]);
 * assertEquals(formatIsland(island, "newick"), "(elm:1,oak:2,yew:3);\n");
 * ```
 */
export function islandFromRows(
  rows: Rows,
  options?: IslandRowsOptions,
): Island {
  const given = knownOptions(options, [
    ...METHOD_OPTIONS,
    "input",
    "layout",
    "column",
    "name",
    "skip",
  ]);
  const form = checkedForm(given, TABLE_FORMATS);
  const job = islandJob(given);
  const table = tableOf(rows, given.skip);
  return readHeld(table, matrixReader(table, form, job));
}
