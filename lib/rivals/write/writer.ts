/**
 * What every output format provides. Formats write pairs into one reused buffer,
 * called a page, so that a long listing needs no more memory than a short one.
 */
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
export interface PairPage {
  /** Writes the pairs from index `next` until the page is full. Returns the first that is left. */
  fill(batch: Batch, next: number): number;
  /** Gives what was written, and empties the page. The next `fill` overwrites those bytes. */
  take(): Uint8Array;
}

/** The page each time that the pairs fill it, and once more at their end. */
export function* pagesOf(
  batches: Iterable<Batch>,
  page: PairPage,
): Generator<Uint8Array> {
  for (const batch of batches) {
    let done = 0;
    while ((done = page.fill(batch, done)) < batch.seconds.length) {
      yield page.take();
    }
  }
  yield page.take();
}
