/**
 * Knows the columns that rivals adds to a gradebook. Each run, called a week, adds
 * four, headed group, partner, gap and note. The teacher may since have deleted
 * some, or renamed them.
 */
import { WEEK_HEADINGS } from "../../rivals/roster/sheet.ts";

/** One of those headings. */
export type WeekHeading = typeof WEEK_HEADINGS[number];

/** What people and programs add to tell the weeks apart: "Week 2 group", "group.1". */
const NUMBERING = /week|wk|[\d\s.,:_()#-]/g;

/** Which of the four this heading is, if it has no other word but a number for its week. */
export function bareWeekHeading(heading: string = ""): WeekHeading | undefined {
  const word = heading.toLowerCase().replace(NUMBERING, "");
  return WEEK_HEADINGS.find((one) => one === word);
}

/** Two headings side by side are a week's if they hold these words. The likeliest come first. */
const NEIGHBOURS: readonly (readonly [WeekHeading, WeekHeading])[] = [
  ["group", "partner"],
  ["partner", "gap"],
  ["group", "gap"],
  ["gap", "note"],
  // One week's partner and the next week's group, if gap and note were deleted.
  ["partner", "group"],
];

/**
 * Which of the four each heading is, if any. "Oct 3 group" counts only with a
 * neighbour like "Oct 3 partner", as "Tutor group" alone is the teacher's. O(text).
 */
export function weekHeadingsOf(
  headings: readonly string[],
): (WeekHeading | undefined)[] {
  const kinds = headings.map((heading) => bareWeekHeading(heading));
  const words = headings.map((heading) =>
    heading.toLowerCase().split(/\P{L}+/u)
  );
  const canBe = (column: number, kind: WeekHeading): boolean =>
    kinds[column] === undefined
      ? words[column].includes(kind) || words[column].includes(`${kind}s`)
      : kinds[column] === kind;
  for (const [left, right] of NEIGHBOURS) {
    for (let column = 1; column < headings.length; column++) {
      if (!canBe(column - 1, left) || !canBe(column, right)) continue;
      [kinds[column - 1], kinds[column]] = [left, right];
    }
  }
  return kinds;
}

/**
 * The columns that seem to be a week's: those of the four that stand together,
 * in their order, around a partner. A lone "Group" or "Note" may be the
 * teacher's own. O(columns).
 */
export function addedColumns(headings: readonly string[]): Set<number> {
  const kinds = weekHeadingsOf(headings);
  const added = new Set<number>();
  for (const [partner, kind] of kinds.entries()) {
    if (kind !== "partner") continue;
    const first = kinds[partner - 1] === "group" ? partner - 1 : partner;
    let last = partner;
    if (kinds[last + 1] === "gap") last++;
    if (kinds[last + 1] === "note") last++;
    if (first === last) continue;
    for (let column = first; column <= last; column++) added.add(column);
  }
  return added;
}
