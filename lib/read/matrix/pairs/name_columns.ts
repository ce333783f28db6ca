/**
 * Finds the two columns of names in a list of pairs. They draw on one set of
 * samples, so where more than two columns could be names, the right two share some.
 */
import { type Note, option } from "../../../options.ts";
import { joinList } from "../../../lists.ts";
import { type PairList, shareNames, wordFor } from "./list.ts";

/** Two columns, from 0. */
export type TwoColumns = readonly [number, number];

/** No real list has more columns of words, and each two of them are compared. */
const MOST_WORD_COLUMNS = 12;

/** `distance` is that column, if its heading tells. It gives a note where it has to guess. */
export function nameColumns(
  list: PairList,
  distance: number | undefined,
  note: Note,
): TwoColumns {
  const [first, second] = list.columns.filter((column) => column !== distance);
  const words = list.wordColumns.filter((column) => column !== distance);
  const leadTheRow = second < (distance ?? Infinity);
  if (words.length < 2 || (leadTheRow && areIds(list, first, second))) {
    return [first, second];
  }
  const everyTwo = everyTwoOf(words.slice(0, MOST_WORD_COLUMNS));
  // A name and its checksum, or two groups, stand together on many lines.
  const unrepeated = everyTwo.filter((two) => !repeatsAPair(list, two));
  const candidates = unrepeated.length > 0 ? unrepeated : everyTwo;
  const sharing = candidates.find(([a, b]) => shareNames(list, a, b));
  if (sharing) return sharing;
  if (words.length > 2) {
    const taken = joinList(candidates[0].map((one) => wordFor(list, one)));
    note(
      "no two columns share a name in the first rows, so took " +
        `${option("name", taken)}; give that flag for two others`,
    );
  }
  return candidates[0];
}

/** Whether two columns name the samples, though they may hold numbers. */
function areIds(list: PairList, a: number, b: number): boolean {
  const isWhole = (cell: string = ""): boolean => /^\d+$/.test(cell);
  return list.rows.every((cells) => isWhole(cells[a]) && isWhole(cells[b])) ||
    shareNames(list, a, b);
}

function everyTwoOf(columns: readonly number[]): TwoColumns[] {
  return columns.flatMap((a, at) =>
    columns.slice(at + 1).map((b): TwoColumns => [a, b])
  );
}

/** Whether two lines that differ have the same cells in both columns. */
function repeatsAPair({ rows }: PairList, [a, b]: TwoColumns): boolean {
  const lines = new Set(rows.map((cells) => cells.join("\n")));
  const pairs = new Set(rows.map((cells) => `${cells[a]}\n${cells[b]}`));
  return pairs.size < lines.size;
}
