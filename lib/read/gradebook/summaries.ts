/** Knows a summary row by its numbers, whatever its name. */

import { range } from "../../arrays.ts";
import { placesOf, tenTo } from "../../rivals/roster/decimal.ts";
import type { Roster } from "../../rivals/roster/roster.ts";

/** Summaries stand in the first row, or among so many last ones. */
const FOOT_ROWS = 5;

/** Each subject's sum and count over every row, as a spreadsheet would take them. */
export class Summaries {
  readonly #sums: Float64Array;
  readonly #counts: Float64Array;

  constructor(subjects: number) {
    this.#sums = new Float64Array(subjects);
    this.#counts = new Float64Array(subjects);
  }

  /** Takes a row's marks, with NaN for none. */
  add(scores: Float64Array): void {
    for (let s = 0; s < scores.length; s++) {
      if (Number.isNaN(scores[s])) continue;
      this.#sums[s] += scores[s];
      this.#counts[s]++;
    }
  }

  /** The students who hold the mean or the sum of the others in every subject. O(subjects). */
  find(roster: Roster): Map<number, "mean" | "sum"> {
    const { size } = roster;
    const foot = [...range(Math.max(0, size - FOOT_ROWS), size)];
    const found = new Map<number, "mean" | "sum">();
    // Several summaries in a row each leave the others out.
    for (
      const apart of [
        [0],
        ...foot.map((one) => [one]),
        ...foot.map((_, at) => foot.slice(at)),
      ]
    ) {
      for (const student of size > 0 ? apart : []) {
        const kind = (["mean", "sum"] as const).find((kind) =>
          this.#holds(roster, student, apart, kind)
        );
        if (kind && (student === apart[0] || found.has(apart[0]))) {
          found.set(student, kind);
        }
      }
    }
    return found;
  }

  #holds(
    { marks, subjects, places }: Roster,
    student: number,
    apart: number[],
    kind: "mean" | "sum",
  ): boolean {
    return this.#sums.every((all, s) => {
      const markOf = (k: number): number =>
        marks[k * subjects + s] / tenTo(places);
      const count = this.#counts[s] - apart.length;
      const sum = apart.reduce((rest, k) => rest - markOf(k), all);
      const mark = markOf(student);
      const shown = placesOf(Math.abs(mark));
      // A mean may be rounded, but one whole mark would then match too often by chance.
      const isRounded = kind === "mean" && shown >= 0 &&
        (shown > 0 || subjects > 1);
      const slack = (isRounded ? 0.5 / tenTo(shown) : 0) +
        1e-9 * Math.abs(mark);
      return count >= 2 &&
        Math.abs((kind === "mean" ? sum / count : sum) - mark) <= slack;
    });
  }
}
