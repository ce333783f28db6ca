/** Checks the sizes, lists and labels that a caller passes. From JavaScript they may be of any type. */
import { unexpected } from "../input_error.ts";
import { describe, grouped } from "../wording.ts";
import { Labels } from "../island/labels.ts";
import type { Sizes } from "../island/matrix.ts";

/** Refuses a number of samples outside the limits. */
export function requireSize(size: number, [least, most]: Sizes): void {
  if (isWholeIn(size, least, most)) return;
  const wanted = `${least} up to the limit of ${grouped(most)}`;
  throw unexpected(`${describe(size)} samples`, wanted);
}

/** Refuses anything but a list of that length. `things` names its items in the message. */
export function requireLength(
  list: ArrayLike<unknown>,
  length: number,
  things: string,
): void {
  const found = typeof list === "object" ? list?.length : undefined;
  if (found === length) return;
  throw unexpected(
    found === undefined ? describe(list) : describe(found),
    `${length} ${things}`,
  );
}

/** A copy of `size` valid labels, if any were given. */
export function checkedLabels(
  given: readonly string[] | undefined,
  size: number,
): string[] | undefined {
  if (given === undefined) return;
  requireLength(given, size, "labels");
  const labels = new Labels();
  for (const label of Array.from(given)) {
    if (typeof label !== "string") throw unexpected(describe(label), "a label");
    labels.add(label);
  }
  return labels.list;
}

/** Whether the value is a whole number from `least` to `most`. */
export function isWholeIn(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}
