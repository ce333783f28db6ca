/**
 * What every output format provides. Formats write pairs into one reused buffer,
 * called a page, so that a long listing needs no more memory than a short one.
 */
import { harmless } from "../../wording.ts";
import type { Names } from "../roster/names.ts";
import type { Batch, Listing } from "../select/listing.ts";

/** An output format. Each chunk ends at a line end, and may be overwritten by the next. */
export interface Writer {
  /** Needs a distinct heading for each subject. */
  pairs(
    listing: Listing,
    subjects: readonly string[],
  ): Iterable<string | Uint8Array>;
  /** A line for each group. A format without this writes a trio as its three pairs. */
  groups?(names: Names, groups: readonly number[][]): Iterable<string>;
  names(names: Names, students: Int32Array): Iterable<string>;
}

/** A buffer that pairs are written into. */
export interface Page {
  readonly view: DataView;
  /** How many of its bytes are filled. */
  length: number;
  /** Writes the pairs from index `next` until the page is full. Returns the first that is left. */
  fill(batch: Batch, next: number): number;
}

/** The page each time that the pairs fill it, and once more at their end. */
export function* pagesOf(
  batches: Iterable<Batch>,
  page: Page,
): Generator<Uint8Array> {
  for (const batch of batches) {
    let done = 0;
    while ((done = page.fill(batch, done)) < batch.seconds.length) {
      yield new Uint8Array(page.view.buffer, 0, page.length);
      page.length = 0;
    }
  }
  yield new Uint8Array(page.view.buffer, 0, page.length);
}

const CHUNK_LINES = 2 ** 12;

/** A line for each student, in chunks. */
export function* writeNames(
  names: Names,
  students: Int32Array,
  lineOf: (name: string) => string = onOneLine,
): Generator<string> {
  for (let from = 0; from < students.length; from += CHUNK_LINES) {
    const some = students.subarray(from, from + CHUNK_LINES);
    yield Array.from(some, (k) => `${lineOf(names.text(k))}\n`).join("");
  }
}

/** A table's cell can hold a tab or a line break, which would split the line. */
export function onOneLine(name: string): string {
  return harmless(name.replace(/[\t\n]/g, " "));
}
