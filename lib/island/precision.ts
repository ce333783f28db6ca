/**
 * Lengths keep 13 significant digits of the largest distance. That is well
 * above a double's own error and that of files saved with 15 digits.
 */
const KEPT_DIGITS = 13;
/** The power of ten of the smallest double. */
const LOWEST_PLACE = -324;

/** The power of ten of the last digit kept in a matrix this large. */
export function lastPlace(largest: number): number {
  const leading = Math.max(LOWEST_PLACE, Math.floor(Math.log10(largest)));
  return leading - (KEPT_DIGITS - 1);
}

/** Rounds to a multiple of `10 ** place` that prints without float litter. */
export function roundTo(place: number, value: number): number {
  // The smallest powers of ten have lost their digits, so take two steps.
  const units = place < -302
    ? value * 1e100 / 10 ** (place + 100)
    : value / 10 ** place;
  return Number(`${Math.round(units)}e${place}`);
}

/** Rounds the lengths of a tree this large. Halves of whole numbers stay exact. */
export function rounding(largest: number): (length: number) => number {
  const place = lastPlace(largest);
  return (length) =>
    Number.isInteger(2 * length) ? length : roundTo(place, length);
}
