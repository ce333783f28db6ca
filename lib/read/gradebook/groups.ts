/** Reads the columns that put students in classes, or on sides. */

import { fold } from "../../fold.ts";
import type { Partition } from "../../rivals/roster/builder.ts";
import { listed, quote } from "../../wording.ts";
import { isMissing } from "../numbers.ts";
import { isNumeric } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";

const TRUTH_VALUE = /^(?:true|false|t|f|yes|no|y|n)$/;
/** 1, 01 and 1.0 are one group. 1.1 and 1.10 may well be two sections. */
const WHOLE_NUMBER = /^\+?(-?)0*(\d+)(?:[.,]0*)?$/;
const MOST_NAMED = 12;
const MOST_KEYS = 2 ** 16;

/** The classes of `within`, or the sides of `across`. O(1) a student. */
export class Groups {
  readonly #columns: readonly number[];
  readonly #partition: Partition;
  /** By group: its cells as they were first written. */
  readonly #cells: string[][] = [];
  /** By cell: the form in which it is compared. Cells repeat, and folding one is slow. */
  readonly #keys: Map<string, string> = new Map();

  constructor(columns: readonly number[], partition: Partition) {
    this.#columns = columns;
    this.#partition = partition;
  }

  /** Takes the next student's row. */
  add({ cells, line }: TableRow): void {
    if (this.#columns.length === 0) return;
    let key = "";
    for (const column of this.#columns) key += this.#keyOf(cells[column] ?? "");
    const group = this.#partition.add(key, line);
    this.#cells[group] ??= this.#columns.map((column) => cells[column] ?? "");
  }

  /**
   * By group: a column in which it has no value, or -1. That is a blank, or NA
   * among numbers or truth values. Among words, as beside EU, NA is a group.
   */
  lackingColumns(): number[] {
    const isCoded = this.#columns.map((_, at) => {
      const values = this.#cells.map((cells) => cells[at]).filter((cell) =>
        !isMissing(cell)
      );
      return values.length > 0 &&
        values.every((cell) => isNumeric(cell) || TRUTH_VALUE.test(fold(cell)));
    });
    const isLacking = (cell: string, at: number): boolean =>
      isCoded[at] ? isMissing(cell) : cell === "";
    return this.#cells.map((cells) =>
      this.#columns[cells.findIndex(isLacking)] ?? -1
    );
  }

  /** Closes the gaps that dropped groups left in the students' `numbers`, in place. Gives each group's label. */
  renumber(numbers: Int32Array): string[] {
    const fresh = new Map<number, number>();
    for (let student = 0; student < numbers.length; student++) {
      const old = numbers[student];
      if (!fresh.has(old)) fresh.set(old, fresh.size);
      numbers[student] = fresh.get(old) as number;
    }
    return Array.from(fresh.keys(), (old) => this.#cells[old].join(" "));
  }

  #keyOf(cell: string): string {
    let key = this.#keys.get(cell);
    if (key !== undefined) return key;
    if (this.#keys.size > MOST_KEYS) this.#keys.clear();
    key = `${fold(cell).replace(WHOLE_NUMBER, "$1$2")}\n`;
    this.#keys.set(cell, key);
    return key;
  }
}

/** The groups and their sizes, if they are few. */
export function noteOnGroups(
  kind: string,
  labels: readonly string[],
  numbers: Int32Array,
): string[] {
  if (labels.length === 0 || labels.length > MOST_NAMED) return [];
  const sizes = labels.map(() => 0);
  for (const number of numbers) sizes[number]++;
  return [
    `${kind}: ${
      listed(labels.map((label, at) => `${quote(label)} (${sizes[at]})`))
    }`,
  ];
}
