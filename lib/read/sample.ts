/** A look at the start of a text, to tell whether it is a table. It needs no package. */
import type { Scanner } from "./scanner.ts";

/** Enough text to get past any title. */
const SAMPLE_LENGTH = 4096;

/** The starts of the next lines, at least two if there are, without moving. */
export function peekSample(scanner: Scanner): Promise<string> {
  const decoder = new TextDecoder();
  return scanner.lookAhead(async () => {
    let text = "";
    for (let lines = 0; lines < 2 || text.length < SAMPLE_LENGTH; lines++) {
      if (!await scanner.awaitLine()) break;
      const [start, end] = [scanner.at, scanner.lineEnd()];
      const bytes = scanner.bytes.subarray(
        start,
        Math.min(end, start + SAMPLE_LENGTH),
      );
      text += `${decoder.decode(bytes)}\n`;
      scanner.endLine(end);
    }
    return text;
  });
}

/** Whether the text holds a separator of cells, other than a space. */
export function hasSeparators(sample: string): boolean {
  return /[,;\t|]/.test(sample);
}
