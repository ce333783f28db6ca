/**
 * Reads the columns that put students in classes, or on sides. Here a group is one
 * class or one side: the students whose cells in those columns are alike. The
 * cells 7A, 7b and 7a give three students the groups 0, 1 and 0.
 */
import { fold } from "../../typed_text.ts";
import type { Partition } from "../../rivals/roster/builder.ts";
import { listed, quote } from "../../wording.ts";
import { kindOf } from "../numbers.ts";
import type { TableRow } from "../table/table.ts";

const TRUTH_VALUE = /^(?:true|false|t|f|yes|no|y|n)$/;
/** 1, 01 and 1.0 are one group, but 1.1 and 1.10 may well be two sections. */
const WHOLE_NUMBER = /^\+?(-?)0*(\d+)(?:[.,]0*)?$/;
const MOST_NAMED = 12;
const MOST_CACHED_KEYS = 2 ** 16;

/** The classes of `within`, or the sides of `across`. */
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

  /** Takes the next student's row. A blank cell makes a group too, for now. */
  add({ cells, line }: TableRow): void {
    if (this.#columns.length === 0) return;
    let key = "";
    for (const column of this.#columns) key += this.#keyOf(cells[column] ?? "");
    const group = this.#partition.add(key, line);
    this.#cells[group] ??= this.#columns.map((column) => cells[column] ?? "");
  }

  /**
   * For each group, a column in which its value is missing, if there is one. A blank
   * is always missing. NA is missing only among numbers or truth values, since
   * beside a word such as EU it may mean North America.
   */
  lackingColumns(): (number | undefined)[] {
    const holdsNoWords = this.#columns.map((_, at) => {
      const values = this.#cells.map((cells) => cells[at])
        .filter((cell) => kindOf(cell) !== "missing");
      return values.length > 0 &&
        values.every((cell) =>
          kindOf(cell) === "number" || TRUTH_VALUE.test(fold(cell))
        );
    });
    const isLacking = (cell: string, at: number): boolean =>
      holdsNoWords[at] ? kindOf(cell) === "missing" : cell === "";
    return this.#cells.map((cells) =>
      this.#columns.find((_, at) => isLacking(cells[at], at))
    );
  }

  /**
   * Rewrites the students' group `numbers` to close the gaps that dropped groups
   * left: 0, 2, 0 becomes 0, 1, 0. Returns the labels by new number.
   */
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
    if (this.#keys.size > MOST_CACHED_KEYS) this.#keys.clear();
    key = `${fold(cell).replace(WHOLE_NUMBER, "$1$2")}\n`;
    this.#keys.set(cell, key);
    return key;
  }
}

/** A note such as `classes: "7A" (12) and "7B" (9)`, or none if the groups are many. */
export function noteOnGroups(
  kind: string,
  labels: readonly string[],
  numbers: Int32Array,
): string[] {
  if (labels.length === 0 || labels.length > MOST_NAMED) return [];
  const sizes = labels.map(() => 0);
  for (const number of numbers) sizes[number]++;
  const each = labels.map((label, at) => `${quote(label)} (${sizes[at]})`);
  return [`${kind}: ${listed(each)}`];
}
