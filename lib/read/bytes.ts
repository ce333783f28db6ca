/**
 * The ASCII codes that the readers look for. The scans here check no bounds, so
 * there must be a line end at or after `at`, as there is in a `Scanner`'s window.
 */

export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const POINT = 46;
export const ZERO = 48;

/** Whether the byte parts words within a line. */
export function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB;
}

/** Whether the byte ends a line: LF, CRLF and CR all do. */
export function isLineEnd(byte: number): boolean {
  return byte === LF || byte === CR;
}

/** Whether the byte, which must exist, is one of 0 to 9. */
export function isDigit(byte: number): boolean {
  // `>>> 0` makes a negative number huge, so "/", at -1, fails the same test as ":", at 10.
  return (byte - ZERO) >>> 0 < 10;
}

/** Where the word at `at` ends. */
export function wordEnd(bytes: Uint8Array, at: number): number {
  while (!isBlank(bytes[at]) && !isLineEnd(bytes[at])) at++;
  return at;
}

/** Where the blanks at `at` end. */
export function skipBlanks(bytes: Uint8Array, at: number): number {
  while (isBlank(bytes[at])) at++;
  return at;
}
