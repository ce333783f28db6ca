/**
 * What the readers of plain numbers share. Each reads a run of numbers from the
 * scanner into a row, in O(bytes):
 *
 * - It fills the columns from `column` up to `end`, but stops before anything
 *   that it cannot read. It returns the first column that it did not fill.
 * - It moves the scanner past each number that it reads, and past the separator
 *   after it, but never past a line end.
 * - It looks a few bytes beyond a line end, which the scanner has room for.
 *
 * In their loops, `| 0` tells V8 that a value is a 32-bit integer, which
 * spares it a check for overflow.
 */

/** The separator and the decimal mark, as bytes. */
export interface Punctuation {
  readonly separator: number;
  /** It is -1 where the decimal mark is in doubt, so that no fraction is read. */
  readonly point: number;
}

/** Where numbers go. */
export interface Numbers {
  readonly cells: Float64Array;
  /** A reader clears this when it meets a fraction. */
  hasOnlyIntegers: boolean;
}
