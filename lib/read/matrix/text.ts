/** Reads the formats that need no package, and tells a table from them. */
import { unexpected } from "../../input_error.ts";
import type { MatrixJob } from "../../island/matrix.ts";
import type { Scanner } from "../scanner.ts";
import { detectMatrix } from "./detect.ts";
import type { Layout } from "./layout/layout.ts";
import { readPhylip } from "./phylip/phylip.ts";

/** Those formats. */
export const TEXT_FORMATS = ["contest", "phylip", "nexus"] as const;

/** What the user has said of the text. Without it, the text tells. */
export interface TextChoice {
  readonly input?: typeof TEXT_FORMATS[number];
  readonly layout?: Layout;
}

/** Reads the matrix for the job. A table is left to `table`, unread. */
export async function readMatrixText<Result>(
  scanner: Scanner,
  { input, layout }: TextChoice,
  job: MatrixJob<Result>,
  table: () => Promise<Result>,
): Promise<Result> {
  while (input && input !== "nexus" && scanner.peekLine().startsWith("#")) {
    scanner.endLine(scanner.lineEnd());
    if (!await scanner.awaitLine()) throw unexpected("only comments", "data");
  }
  const kind = input ?? await detectMatrix(scanner, layout);
  if (kind === "table") return await table();
  if (kind === "nexus") {
    return (await import("./nexus/nexus.ts")).readNexus(scanner, job);
  }
  return await readPhylip(scanner, { input: input && kind, layout }, job);
}
