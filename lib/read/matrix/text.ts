/**
 * Reads a matrix in one of the formats that are not tables:
 *
 * - PHYLIP: the number of samples, and then a name and distances on each row.
 * - The programming contest's format, which is PHYLIP without the names.
 * - NEXUS, whose reader is loaded only when it is needed.
 *
 * A table, such as CSV, is handed back to the caller. Its parser is a package,
 * which these formats need not wait for.
 */
import { unexpected } from "../../input_error.ts";
import type { MatrixJob } from "../../island/matrix.ts";
import type { Scanner } from "../scanner.ts";
import { detectMatrix } from "./detect.ts";
import type { Layout } from "./layout/layout.ts";
import { readPhylip } from "./phylip/phylip.ts";

/** The values of the `input` option that this file reads. */
export const TEXT_FORMATS = ["contest", "phylip", "nexus"] as const;

/** What the user has said of the text. Whatever is left out is detected. */
export interface TextChoice {
  readonly input?: typeof TEXT_FORMATS[number];
  /** NEXUS ignores this. A `header` means a table, unless `input` says otherwise. */
  readonly layout?: Layout;
}

/**
 * Reads the matrix for the job, in one pass. The scanner must be on the first
 * line that is not blank. If the text is a table, it calls `readTable` with the
 * scanner still there.
 */
export async function readMatrixText<Result>(
  scanner: Scanner,
  { input, layout }: TextChoice,
  job: MatrixJob<Result>,
  readTable: () => Promise<Result>,
): Promise<Result> {
  // Detection skips the comments above a count, but a given format is not
  // detected, so they are skipped here.
  while (input && input !== "nexus" && scanner.peekLine().startsWith("#")) {
    scanner.endLine(scanner.lineEnd());
    if (!await scanner.awaitLine()) throw unexpected("only comments", "data");
  }
  const kind = input ?? await detectMatrix(scanner, layout);
  if (kind === "table") return await readTable();
  if (kind === "nexus") {
    return (await import("./nexus/nexus.ts")).readNexus(scanner, job);
  }
  const givenFormat = input === undefined ? undefined : kind;
  return await readPhylip(scanner, { input: givenFormat, layout }, job);
}
