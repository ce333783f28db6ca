import { unexpected } from "../../input_error.ts";
import { fitMatrix } from "../../island/exact/exact_method.ts";
import type { Island } from "../../island/island.ts";
import { describe } from "../../wording.ts";
import { readCountedMatrix } from "./counted/counted.ts";
import { type ByteSource, readSource } from "../source.ts";

/** How `readIsland` reads. */
export interface ReadIslandOptions {
  /** The matrix's format. By default it is told from the content. */
  readonly input?: "contest" | "phylip";
  /** Of text without a BOM, such as "gbk". The default is UTF-8. */
  readonly encoding?: string;
  /** How far a distance may be from the tree. */
  readonly tolerance?: number;
}

/**
 * Rebuilds the tree of a contest or PHYLIP matrix as it streams in, in O(n²)
 * time and O(n) memory. Rejects with an `InputError` if the text is malformed
 * or no tree fits.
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
  const { input, encoding, tolerance } = options ?? {};
  if (input !== undefined && input !== "contest" && input !== "phylip") {
    throw unexpected(describe(input), 'the input "contest" or "phylip"');
  }
  return await readSource(source, {
    encoding,
    async text(scanner) {
      const matrix = await readCountedMatrix(scanner, input);
      return (await fitMatrix(matrix, tolerance)).island;
    },
  });
}
