import type { Names } from "../roster/names.ts";
import type { Listing } from "../select/listing.ts";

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
