import { unexpected } from "../../input_error.ts";
import { type MethodOptions, sizesFor, treeOf } from "../../island/method.ts";
import type { Island } from "../../island/island.ts";
import { describe, quote } from "../../wording.ts";
import { PLAIN_FORMATS, readPlainMatrix } from "./read_matrix.ts";
import { type ByteSource, readSource } from "../source.ts";

/** How `readIsland` reads. */
export interface ReadIslandOptions extends MethodOptions {
  /** The matrix's format. By default it is told from the content. */
  readonly input?: "contest" | "phylip" | "nexus";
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
 * import { formatIsland, readIsland } from "../../../mod.ts";
 *
 * const file = new Blob(["3\nelm\noak 0.3\nyew 0.4 0.5\n"]);
 * const island = await readIsland(file.stream());
 * assertEquals(formatIsland(island, "newick"), "(elm:0.1,oak:0.2,yew:0.3);\n");
 * ```
 */
export async function readIsland(
  source: ByteSource,
  options?: ReadIslandOptions,
): Promise<Island> {
  const { input, encoding } = options ?? {};
  const sizes = sizesFor(options ?? {});
  if (input !== undefined && !PLAIN_FORMATS.includes(input)) {
    throw unexpected(
      describe(input),
      'the input "contest", "phylip" or "nexus"',
    );
  }
  return await readSource(source, {
    encoding,
    async text(scanner) {
      const matrix = await readPlainMatrix(scanner, sizes, input);
      if (matrix) return (await treeOf(matrix, options ?? {})).island;
      const wanted = "the number of seaside countries, or NEXUS. Parse a " +
        "table first, and give its cells to reconstructIsland";
      throw unexpected(quote(scanner.peekLine()), wanted, scanner.line);
    },
  });
}
