/**
 * Finds one person on two rows: the same name, and the same IDs. Each student is
 * kept as one hash of their IDs. Sorting the hashes brings equal ones together, and
 * only those students' names are compared.
 */
import { grow } from "../../../arrays.ts";
import { fold } from "../../../fold.ts";
import type { Names } from "../../../rivals/roster/names.ts";
import { listed, quote } from "../../../wording.ts";
import { isMissing } from "../../numbers.ts";

const MOST_LISTED = 5;

/** Takes the students in order, and then finds those who repeat. */
export class Repeats {
  readonly #columns: readonly number[];
  /** By student: a hash of the IDs, or NaN with none. The texts would cost far more memory. */
  #hashes: Float64Array = new Float64Array(0);
  #size: number = 0;

  /** With no columns of IDs, namesakes are always two people. */
  constructor(idColumns: readonly number[]) {
    this.#columns = idColumns;
  }

  /** Takes the next student. O(their IDs). */
  add(cells: readonly string[]): void {
    if (this.#columns.length === 0) return;
    let hash = 0;
    for (const at of this.#columns) {
      const cell = cells[at] ?? "";
      // Adding 1 marks the end of a cell, so that "1","23" differs from "12","3".
      if (!isMissing(cell)) hash = hashOf(cell, hash + 1);
    }
    this.#hashes = grow(this.#hashes, this.#size + 1);
    this.#hashes[this.#size++] = hash === 0 ? NaN : hash;
  }

  /** Who has two rows, in words, if anyone has. `lines` has each student's. O(N log N). */
  describe(names: Names, lines: Int32Array): string | undefined {
    const each = this.#find(names).map(([first, second]) =>
      `${quote(names.text(first))} on lines ${lines[first]} and ${
        lines[second]
      }`
    );
    if (each.length === 0) return;
    return `the same ID and name twice: ${listed(each, MOST_LISTED)}`;
  }

  /** Pairs of students who are one person: the first of them, and a later one. */
  #find(names: Names): [number, number][] {
    const hashes = this.#hashes.subarray(0, this.#size);
    const sorted = hashes.toSorted();
    const repeated = new Set<number>();
    for (let at = 1; at < sorted.length; at++) {
      if (sorted[at] === sorted[at - 1]) repeated.add(sorted[at]);
    }
    const firsts = new Map<string, number>();
    const found: [number, number][] = [];
    if (repeated.size === 0) return found;
    for (let student = 0; student < hashes.length; student++) {
      if (!repeated.has(hashes[student])) continue;
      const person = `${hashes[student]} ${fold(names.text(student))}`;
      const first = firsts.get(person);
      if (first === undefined) firsts.set(person, student);
      else found.push([first, student]);
    }
    return found;
  }
}

/**
 * 52 bits, so that different IDs never collide in practice: 32 from FNV-1a, and
 * 20 from a second mix of it. `seed` is 0, or an earlier hash to go on from.
 */
function hashOf(given: string, seed: number): number {
  const text = given.toLowerCase();
  let high = Math.floor(seed / 2 ** 20) ^ 0x811c9dc5;
  let low = seed | 0;
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ high, 0x2c1b3c6d);
  }
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}
