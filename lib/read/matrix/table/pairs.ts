/** Reads one pair a line, in any order, into a lower triangle. */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import type { Matrix, Sizes } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { counted, quote } from "../../../wording.ts";
import { checkedCount } from "../../numbers.ts";
import { forEachRow, type Table } from "../../table/table.ts";
import { missingDistance, parseDistance } from "../distances.ts";
import { type HeldRow, replay } from "../held.ts";
import type { PairColumns } from "./pair_columns.ts";

/** Samples are in the order of their first mention. Holds 4n² bytes. */
export async function readPairs(
  table: Table,
  { line: first, names, distance, width }: PairColumns,
  [least, most]: Sizes,
): Promise<Matrix> {
  const pairs = new Pairs(Math.min(most, LIMITS.heldCountries));
  await forEachRow(table, first, ({ cells, line }) => {
    if (cells.length > width) {
      throw unexpected(
        counted(cells.length, "cell"),
        `${width}, as on line ${first}`,
        line,
      );
    }
    const [a = "", b = ""] = [cells[names], cells[names + 1]];
    const text = table.plainNumber(cells[distance] ?? "", line);
    const place = (): string => `between ${quote(a)} and ${quote(b)}`;
    const value = parseDistance(text, line, place);
    if (Number.isNaN(value) && a !== b) {
      throw missingDistance(text, place(), line);
    }
    pairs.set(a, b, value || 0, line);
  });
  const labels = pairs.labels.list;
  const size = checkedCount(labels.length, "samples", [least, most], first);
  return { size, layout: "lower", labels, rows: replay(pairs.finish()) };
}

/**
 * Distances are held negated, so that a cell which is still +0 was never given.
 * Then the memory of rows that a short file only names is never touched.
 */
class Pairs {
  readonly labels: Labels = new Labels();
  readonly #most: number;
  readonly #numbers: Map<string, number> = new Map();
  readonly #rows: HeldRow[] = [];

  constructor(most: number) {
    this.#most = most;
  }

  set(a: string, b: string, value: number, line: number): void {
    const [i, j] = [this.#numberOf(a, line), this.#numberOf(b, line)];
    const { cells } = this.#rows[Math.max(i, j)];
    const held = cells[Math.min(i, j)];
    if (!Object.is(held, 0) && -held !== value) {
      const found = `both ${-held} and ${value} between ${quote(a)} and ${
        quote(b)
      }`;
      throw unexpected(found, "one distance for each pair", line);
    }
    cells[Math.min(i, j)] = -value;
  }

  /** The rows, or the refusal of a pair that was never given. */
  finish(): HeldRow[] {
    for (const [i, { cells }] of this.#rows.entries()) {
      for (let j = 0; j <= i; j++) {
        if (j < i && Object.is(cells[j], 0)) {
          const [a, b] = [j, i].map((leaf) => quote(this.labels.list[leaf]));
          throw unexpected(
            `no distance between ${a} and ${b}`,
            "a line for every pair",
          );
        }
        cells[j] = Math.abs(cells[j]);
      }
    }
    return this.#rows;
  }

  #numberOf(name: string, line: number): number {
    const known = this.#numbers.get(name) ??
      this.#numbers.get(name.normalize());
    if (known !== undefined) return known;
    const number = this.#rows.length;
    checkedCount(number + 1, "samples", [1, this.#most], line);
    this.labels.add(name, line);
    const label = this.labels.list[number];
    this.#numbers.set(label, number).set(label.normalize(), number);
    this.#rows.push({ cells: new Float64Array(number + 1), first: 0 });
    return number;
  }
}
