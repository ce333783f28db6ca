/** Tells a table from a file that starts with a count. Needs no package. */
import type { Scanner } from "../scanner.ts";

/** Enough text to get past any title. */
const SAMPLE_LENGTH = 4096;

/** The current line and some more, without moving. */
export async function peekSample(scanner: Scanner): Promise<string> {
  const length = scanner.peekLine().length + SAMPLE_LENGTH;
  const text = await scanner.lookAhead(() => scanner.takeText(SAMPLE_LENGTH));
  return text.slice(0, length);
}

/** Whether the text holds anything that parts the cells of a table. */
export function hasSeparators(sample: string): boolean {
  return /[,;\t|]/.test(sample);
}
