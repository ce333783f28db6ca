/** `#3` names a table's third column, wherever a heading may be given. */

/** The column, from 0, that a word such as "#3" names. */
export function placeIn(word: string): number | undefined {
  const digits = /^#([1-9]\d*)$/.exec(word.trim())?.[1];
  return digits === undefined ? undefined : Number(digits) - 1;
}

/** The word for a column, which counts from 0. */
export function placeOf(column: number): string {
  return `#${column + 1}`;
}
