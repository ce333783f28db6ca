import { isNumber } from "./numbers.ts";
import type { Scanner } from "./scanner.ts";

/** Enough text to get past any title. */
const SAMPLE_LENGTH = 4096;

/**
 * Whether the input is a table, or starts with a count. With `spaces`, a line
 * of three or more words also starts a table, as NumPy and R write them.
 */
export async function isTable(
  scanner: Scanner,
  spaces: boolean,
): Promise<boolean> {
  const first = scanner.peekLine();
  if (isNumber(first)) return false;
  if (spaces && first.split(/ +/, 3).length === 3) return true;
  const sample = await scanner.lookAhead(() => scanner.takeText(SAMPLE_LENGTH));
  return /[,;\t|]/.test(sample.slice(0, first.length + SAMPLE_LENGTH));
}
