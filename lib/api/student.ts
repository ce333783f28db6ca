/**
 * The students and options that the library takes. Two students are rivals if
 * their marks are within the margins, in each subject and in total. Their gap is
 * the sum of their differences in the subjects, and says how close they are.
 */
import type { NoteOptions } from "./options.ts";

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
  /** The most by which the totals may differ. Default 10, or "none" if `margin` is given. */
  readonly totalMargin?: number | "none";
  /** Gives a student's class. Only classmates are then paired. */
  readonly within?: (student: Kind) => string | number;
  /** Gives a student's side, such as treated or control. Pairs then span two. */
  readonly across?: (student: Kind) => string | number;
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
}

/** Which pairs count, and how close each is. */
export interface GapOptions<Kind extends Student = Student>
  extends RivalOptions<Kind> {
  /**
   * Multiplies each subject's difference in the gap. With "sd", each is divided
   * by the subject's standard deviation. Margins stay in marks.
   */
  readonly weights?: readonly number[] | "sd";
}

/** How to give each student a partner. */
export interface MatchOptions<Kind extends Student = Student>
  extends GapOptions<Kind>, NoteOptions {
  /** The most pairs that the rule allows and, among those, the least sum of gaps. */
  readonly optimal?: boolean;
  /**
   * As `optimal`, but with no margins unless some are given, and with a trio in a
   * class of odd size. The trio and the pairs have the least sum of gaps, though
   * past 101 students the trio may not be the best. If the margins split a class
   * into parts with no rivals between them, each part may have its trio. Where they
   * allow no such arrangement, each student left over joins the closest pair that
   * they do allow, if there is one. With `across` there is no trio, and the
   * larger side's surplus is left.
   *
   * Where `avoid` leaves no way to place everyone, the fewest pairs are repeated,
   * and `onNote` hears which.
   */
  readonly everyone?: boolean;
  /**
   * Groups whose members are not to be matched again, such as an earlier result's
   * `pairs`. A member is one of the students, or else goes by name. Only
   * `everyone` ever repeats such a pair.
   */
  readonly avoid?: Iterable<Iterable<Student | string>>;
}
