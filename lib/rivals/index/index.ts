/** Told now and then what share of the work is done. */
export type OnProgress = (share: number) => void;

/** An index that finds a student's rivals. */
export interface Finder {
  /** Whether `gather` gives them in rising order. */
  readonly isOrdered: boolean;
  /**
   * Puts those close to `student`, from number `first` on, in `found`, which
   * must have room for one more. Returns how many. All are close to themselves.
   */
  gather(student: number, first: number, found: Int32Array): number;
}
