/**
 * Finds the two columns of names in a list of pairs. They draw on one set of
 * samples, so where more than two columns could be names, the right two share some.
 */
import { type Note, option } from "../../../options.ts";
import { joinList } from "../../../lists.ts";
import { headingOrPlace } from "./headings.ts";
import {
  everyTwoOf,
  type PairList,
  shareNames,
  type TwoColumns,
} from "./list.ts";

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
  const firstTwo: TwoColumns = [first, second];
  const words = list.wordColumns.filter((column) => column !== distance);
  if (words.length < 2) return firstTwo;
  const everyTwo = everyTwoOf(words.slice(0, MOST_WORD_COLUMNS));
  // The first two may be ids that are numbers, with words that describe them.
  // They give way only to two columns that are more like names than they are.
  const mayBeFirstTwo = second < (distance ?? Infinity) &&
    (holdWholeNumbers(list, firstTwo) || shareNames(list, firstTwo));
  const areLikeNames = (two: TwoColumns): boolean =>
    shareNames(list, two) && !repeatsAPair(list, two);
  if (
    mayBeFirstTwo && (areLikeNames(firstTwo) || !everyTwo.some(areLikeNames))
  ) {
    return firstTwo;
  }
  return chooseAmong(everyTwo, list, note);
}

function chooseAmong(
  everyTwo: readonly TwoColumns[],
  list: PairList,
  note: Note,
): TwoColumns {
  // The right two columns differ from line to line. Two that repeat together
  // are something else, such as a name and its checksum, or two groups.
  const unrepeated = everyTwo.filter((two) => !repeatsAPair(list, two));
  const candidates = unrepeated.length > 0 ? unrepeated : everyTwo;
  const [best, other] = candidates.filter((two) => shareNames(list, two));
  const taken = best ?? candidates[0];
  const took = `took ${optionFor(list, taken)}`;
  if (other) note(`${took}; for other names, give ${optionFor(list, other)}`);
  if (!best && everyTwo.length > 1) {
    note(
      `no two columns share a name in the first rows, so ${took}; ` +
        "give that flag for two others",
    );
  }
  return taken;
}

function optionFor(list: PairList, two: TwoColumns): string {
  return option("name", joinList(two.map((one) => headingOrPlace(list, one))));
}

function holdWholeNumbers({ rows }: PairList, [a, b]: TwoColumns): boolean {
  const isWhole = (cell: string = ""): boolean => /^\d+$/.test(cell);
  return rows.every((cells) => isWhole(cells[a]) && isWhole(cells[b]));
}

/** Whether two lines that differ have the same cells in both columns. */
function repeatsAPair({ rows }: PairList, [a, b]: TwoColumns): boolean {
  const lines = new Set(rows.map((cells) => cells.join("\n")));
  const pairs = new Set(rows.map((cells) => `${cells[a]}\n${cells[b]}`));
  return pairs.size < lines.size;
}
