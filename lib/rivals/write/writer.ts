import type { Names } from "../roster/names.ts";
import type { Batch, Listing } from "../select/listing.ts";

/** An output format. Its chunks end in whole lines, and overwrite one another. */
export interface Writer {
  /** Needs a distinct heading for each subject. */
  pairs(
    listing: Listing,
    subjects: readonly string[],
  ): Iterable<string | Uint8Array>;
  /** Where a trio is written otherwise than as its three pairs. */
  groups?(names: Names, groups: readonly number[][]): Iterable<string>;
  names(names: Names, students: Int32Array): Iterable<string>;
}

/** A buffer that pairs are written into. */
export interface PairPage {
  /** Writes the pairs from `next` on until full; returns the next. */
  fill(batch: Batch, next: number): number;
  /** Empties it. The next `fill` overwrites what it gives. */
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
