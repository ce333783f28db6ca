/** The table of clusters, as CSV with a row for each sample. */

import { csvCell } from "../../csv_cell.ts";
import type { Note } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import type { Island } from "../island.ts";
import { namesOf } from "../names.ts";

/**
 * `csvCell` adds an apostrophe to a name that looks like a formula, such as `=a`.
 * It then differs from its label in a tree, so a note lists such names.
 */
export function writeClusters(
  { seaside, labels, clustersByThreshold: columns = [], provenance }: Island,
  note: Note,
): string {
  const names = namesOf({ size: seaside, labels });
  const thresholds = provenance?.thresholds ?? [];
  const headings = thresholds.length === 1
    ? ["cluster"]
    : thresholds.map((threshold) => `cluster_${threshold}`);
  const cells = names.map(csvCell);
  const guarded = names.filter((name, leaf) =>
    apostrophesIn(cells[leaf]) > apostrophesIn(name)
  );
  if (guarded.length > 0) {
    note(
      `added an apostrophe to ${listed(guarded, 20, quote)}, which a ` +
        "spreadsheet would otherwise run as a formula",
    );
  }
  const rows = cells.map((cell, leaf) =>
    `${cell},${columns.map((clusters) => clusters[leaf]).join()}\n`
  );
  return `sample,${headings.join()}\n${rows.join("")}`;
}

function apostrophesIn(text: string): number {
  return text.split("'").length - 1;
}
