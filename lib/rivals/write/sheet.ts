/** A matching as the gradebook itself, with four more columns. */

import { range } from "../../arrays.ts";
import { csvCell } from "../../csv_cell.ts";
import { LIMITS } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { factorsOf, gapOf } from "../gaps.ts";
import { type Sheet, WEEK_HEADINGS } from "../roster/sheet.ts";
import { groupOf, type Matching, type MatchQuery } from "../select/matching.ts";

/** Without it, Excel reads UTF-8 in the system's own encoding. */
const BOM = "\ufeff";
/** It starts like a formula, but is none, and should stay a number. */
const SIGNED_NUMBER = /^[+-]\d*[.,]?\d+%?$/;

/**
 * The rows, with groups numbered as they first appear. In a trio, the gap is
 * the larger of the student's two. `query.for` and `isUnmatchedOnly` pick rows. O(cells).
 */
export function* writeSheet(
  { headings, rows }: Sheet,
  matching: Matching,
  query: MatchQuery,
  isUnmatchedOnly: boolean,
): Generator<string> {
  const { roster, origins, next, unmatched, batches: [{ firsts, seconds }] } =
    matching;
  const ranks = range(0, roster.size);
  origins?.forEach((origin, rank) => ranks[origin] = rank);
  const factors = factorsOf(roster, query.weights);
  const shown = new Set(
    isUnmatchedOnly ? unmatched : [...unmatched, ...firsts, ...seconds],
  );
  const numbers = new Map<number, number>();
  const addedFor = (student: number): string[] => {
    const group = groupOf(next, student);
    if (group.length === 1) {
      return ["", "", "", "unmatched: no allowed partner was free"];
    }
    if (!numbers.has(group[0])) numbers.set(group[0], numbers.size + 1);
    const partners = group.filter((one) => one !== student);
    const names = partners.map((one) => roster.names.text(one));
    const gap = Math.max(
      ...partners.map((one) => gapOf(roster, factors, student, one)),
    );
    return [
      String(numbers.get(group[0])),
      names.length === 1
        ? names[0]
        : names.map((name) => joinList([name])).join(", "),
      String(
        Number(gap.toPrecision(query.weights === "sd" ? 4 : LIMITS.digits)),
      ),
      names.length === 1 ? "" : "trio",
    ];
  };
  let chunk = BOM + lineOf([...headings, ...WEEK_HEADINGS]);
  for (const { cells, student } of rows) {
    const isLeftOut = typeof student === "string";
    const added = isLeftOut
      ? ["", "", "", `left out: ${student}`]
      : addedFor(ranks[student]);
    if (isLeftOut ? query.for !== undefined : !shown.has(ranks[student])) {
      continue;
    }
    chunk += lineOf([...headings.map((_, at) => cells[at] ?? ""), ...added]);
    if (chunk.length < 2 ** 15) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

function lineOf(cells: readonly string[]): string {
  const written = cells.map((cell) =>
    !SIGNED_NUMBER.test(cell)
      ? csvCell(cell)
      : cell.includes(",")
      ? `"${cell}"`
      : cell
  );
  return `${written.join()}\n`;
}
