/** The codes for a missing cell, beyond the usual words such as NA. */
import { fold } from "../../fold.ts";
import { splitList } from "../../lists.ts";
import type { AbsentCodes } from "../matrix.ts";

/** A code that is a number stands for that value however it is written: 0 for 0.00. O(codes). */
export function absentCodes(lists: readonly string[]): AbsentCodes {
  const codes = lists.flatMap(splitList).filter((code) => code.trim() !== "");
  const words = new Set(codes.map(fold));
  return {
    values: codes.map(Number).filter(Number.isFinite),
    hasWord: (text) => words.size > 0 && words.has(fold(text)),
  };
}
