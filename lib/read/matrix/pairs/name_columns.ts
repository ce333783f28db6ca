/**
 * Finds the two columns of names in a list of pairs. They draw on one set of
 * samples, so where more than two columns could be names, the true two share some.
 * The leading two columns are preferred, as they may be ids that are numbers:
 *
 *     the names are 1, 2 and 3      the names are a, b and c
 *     x,y,from,to,dist              run,year,x,y,dist
 *     1,2,north,north,3             1,2020,a,b,3
 *     1,3,north,south,4             2,2020,a,c,4
 *     2,3,north,south,5             3,2021,b,c,5
 */
import { type Note, option } from "../../../options.ts";
import { joinList } from "../../../lists.ts";
import { headingOrPlace } from "./headings.ts";
import {
  combinationsOf,
  type PairList,
  shareNames,
  type TwoColumns,
} from "./list.ts";

/** No real list has more columns of words, and each two of them are compared. */
const MOST_WORD_COLUMNS = 12;

/**
 * The two columns of names. `distance` is the column of distances, if that is
 * known already. O(the list's cells) for every two columns of words. It takes:
 *
 * 1. The leading two, if they share names and never repeat a pair.
 * 2. The leading two, if they may be ids and no two columns of words do better.
 * 3. Two columns of words, with a note if it has to guess.
 */
export function nameColumns(
  list: PairList,
  distance: number | undefined,
  note: Note,
): TwoColumns {
  const [first, second] = list.columns.filter((column) => column !== distance);
  const leading: TwoColumns = [first, second];
  const words = list.wordColumns.filter((column) => column !== distance);
  if (words.length < 2) return leading;
  const choices = combinationsOf(words.slice(0, MOST_WORD_COLUMNS));
  // Two columns on either side of the distances, or after them, do not lead.
  const doLead = distance === undefined || second < distance;
  if (doLead && areLikeNames(list, leading)) return leading;
  const mayBeIds = doLead &&
    (holdWholeNumbers(list, leading) || shareNames(list, leading));
  if (mayBeIds && !choices.some((choice) => areLikeNames(list, choice))) {
    return leading;
  }
  return chooseAmong(choices, list, note);
}

function areLikeNames(list: PairList, choice: TwoColumns): boolean {
  return shareNames(list, choice) && !repeatsAPair(list, choice);
}

function chooseAmong(
  choices: readonly TwoColumns[],
  list: PairList,
  note: Note,
): TwoColumns {
  // The true two columns differ from line to line. Two that repeat together
  // are something else, such as a name and its checksum, or two groups.
  const unrepeated = choices.filter((choice) => !repeatsAPair(list, choice));
  const candidates = unrepeated.length > 0 ? unrepeated : choices;
  const [best, other] = candidates.filter((choice) => shareNames(list, choice));
  const taken = best ?? candidates[0];
  const took = `took ${optionFor(list, taken)}`;
  if (other) note(`${took}; for other names, give ${optionFor(list, other)}`);
  if (!best && choices.length > 1) {
    note(
      `no two columns share a name in the first rows, so ${took}; ` +
        "give that flag for two others",
    );
  }
  return taken;
}

function optionFor(list: PairList, choice: TwoColumns): string {
  return option(
    "name",
    joinList(choice.map((one) => headingOrPlace(list, one))),
  );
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
