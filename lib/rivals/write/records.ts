import { formatUnits } from "../roster/decimal.ts";
import type { Listing } from "../select/listing.ts";

const CHUNK_LENGTH = 2 ** 15;

/** A line with two names, a difference for each subject and one for the total. */
export interface RecordStyle {
  /** What comes before each of those fields, and then what ends the line. */
  readonly glue: readonly string[];
  escape(name: string): string;
}

/** A line for each pair, in chunks. Differences are exact and never negative. */
export function* writeRecords(
  { roster, batches }: Listing,
  { glue, escape }: RecordStyle,
): Generator<string> {
  const { names, marks, subjects, places } = roster;
  const escaped: string[] = new Array(roster.size);
  const nameOf = (k: number): string => escaped[k] ??= escape(names.text(k));
  let chunk = "";
  for (const { firsts, seconds } of batches) {
    for (let pair = 0; pair < seconds.length; pair++) {
      const [a, b] = [firsts[pair], seconds[pair]];
      chunk += glue[0] + nameOf(a) + glue[1] + nameOf(b);
      let total = 0;
      for (let s = 0; s < subjects; s++) {
        const difference = marks[a * subjects + s] - marks[b * subjects + s];
        total += difference;
        chunk += glue[2 + s] + formatUnits(Math.abs(difference), places);
      }
      chunk += glue[2 + subjects] + formatUnits(Math.abs(total), places) +
        glue[3 + subjects];
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = "";
    }
  }
  yield chunk;
}
