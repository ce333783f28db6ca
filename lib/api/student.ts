/** A student. Every one in a list has the same subjects, in the same order. */
export interface Student {
  /** From 1 to 256 bytes in UTF-8. Two students may share a name. */
  readonly name: string;
  /**
   * From 1 to 64 marks, each between -1e15 and 1e15. If any has more digits than
   * exact arithmetic holds, all are rounded to the 13th digit of the largest.
   */
  readonly scores: readonly number[];
}

/** Which pairs count. Margins are inclusive, and decimals compare exactly. */
export interface RivalOptions<Kind extends Student = Student> {
  /** The most by which a subject may differ: one for all, or one each. Default 5. */
  readonly margin?: number | "none" | readonly (number | "none")[];
  /** The most by which the totals may differ. Default 10. */
  readonly totalMargin?: number | "none";
  /** Gives a student's class. Only classmates are then paired. */
  readonly within?: (student: Kind) => string | number;
  /** Gives a student's side, such as treated or control. Pairs then span two. */
  readonly across?: (student: Kind) => string | number;
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
}
