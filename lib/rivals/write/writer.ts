import type { Names } from "../roster/names.ts";
import type { Listing } from "../select/listing.ts";

/** An output format. Its chunks end in whole lines, and overwrite one another. */
export interface Writer {
  /** Needs a distinct heading for each subject. */
  pairs(
    listing: Listing,
    subjects: readonly string[],
  ): Iterable<string | Uint8Array>;
  names(names: Names, students: Int32Array): Iterable<string>;
}
