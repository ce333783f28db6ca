/**
 * Lengths keep 13 significant digits of the largest distance. That is well
 * above a double's own error and that of files saved with 15 digits.
 */
const KEPT_DIGITS = 13;

/** The power of ten of the last digit kept in a matrix this large. */
export function lastPlace(largest: number): number {
  const leading = Math.max(-290, Math.floor(Math.log10(largest)));
  return leading - (KEPT_DIGITS - 1);
}

/** Rounds to a multiple of `10 ** place` that prints without float litter. */
export function roundTo(place: number, value: number): number {
  return Number(`${Math.round(value / 10 ** place)}e${place}`);
}
