/**
 * Finds the two columns of names in a list of pairs. They draw on one set of
 * samples, so where more than two columns could be names, the right two share some.
 */
import { type Note, option } from "../../../options.ts";
import { joinList } from "../../../lists.ts";
import { headingOrPlace } from "./headings.ts";
import { type PairList, shareNames } from "./list.ts";

/** Two columns, from 0. */
export type TwoColumns = readonly [number, number];

/** No real list has more columns of words, and each two of them are compared. */
const MOST_WORD_COLUMNS = 12;

/**
 * The two columns of names. `distance` is the column of distances, if that is
 * known already. It gives a note where it has to guess. O(the list's cells) for
 * every two columns of words.
 */
export function nameColumns(
  list: PairList,
  distance: number | undefined,
  note: Note,
): TwoColumns {
  const [first, second] = list.columns.filter((column) => column !== distance);
  const words = list.wordColumns.filter((column) => column !== distance);
  const precedeDistance = second < (distance ?? Infinity);
  if (
    words.length < 2 || (precedeDistance && holdSamples(list, first, second))
  ) {
    return [first, second];
  }
  const everyTwo = everyTwoOf(words.slice(0, MOST_WORD_COLUMNS));
  // The right two columns differ from line to line. Two that repeat together
  // are something else, such as a name and its checksum, or two groups.
  const unrepeated = everyTwo.filter((two) => !repeatsAPair(list, two));
  const candidates = unrepeated.length > 0 ? unrepeated : everyTwo;
  const sharing = candidates.filter(([a, b]) => shareNames(list, a, b));
  const taken = sharing[0] ?? candidates[0];
  const optionFor = (two: TwoColumns): string =>
    option("name", joinList(two.map((one) => headingOrPlace(list, one))));
  if (sharing.length > 1) {
    note(
      `took ${optionFor(taken)}; for other names, give ${
        optionFor(sharing[1])
      }`,
    );
  } else if (sharing.length === 0 && words.length > 2) {
    note(
      "no two columns share a name in the first rows, so took " +
        `${optionFor(taken)}; give that flag for two others`,
    );
  }
  return taken;
}

/** Whether two columns hold only whole numbers, as ids are, or share a name. */
function holdSamples(list: PairList, a: number, b: number): boolean {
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
