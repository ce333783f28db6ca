/** A look at the start of a text, to tell whether it is a table. It needs no package. */
import type { Scanner } from "./scanner.ts";

/** Enough text to get past any title. */
const OPENING_LENGTH = 4096;

/** The starts of the next lines, at least two if there are, without moving. */
export function peekOpening(scanner: Scanner): Promise<string> {
  const decoder = new TextDecoder();
  return scanner.lookAhead(async () => {
    let text = "";
    for (let lines = 0; lines < 2 || text.length < OPENING_LENGTH; lines++) {
      if (!await scanner.awaitLine()) break;
      const [start, end] = [scanner.at, scanner.lineEnd()];
      const bytes = scanner.bytes.subarray(
        start,
        Math.min(end, start + OPENING_LENGTH),
      );
      text += `${decoder.decode(bytes)}\n`;
      scanner.endLine(end);
    }
    return text;
  });
}

/** Whether the text holds a separator of cells, other than a space. */
export function hasSeparators(opening: string): boolean {
  return /[,;\t|]/.test(opening);
}
