/**
 * Knows the columns that rivals adds to a sheet. Each run adds four, headed
 * group, partner, gap and note, so a sheet that has served for a term has four
 * for every week. The teacher may have deleted some, or numbered them.
 */
import { WEEK_HEADINGS } from "../../rivals/roster/sheet.ts";

/** One of those headings. */
export type WeekHeading = typeof WEEK_HEADINGS[number];

/** What people and programs add to tell the weeks apart: "Week 2 group", "group.1". */
const NUMBERING = /week|wk|[\d\s.,:_()#-]/g;

/** Which of the four this heading is, if any. */
export function weekHeadingOf(heading: string = ""): WeekHeading | undefined {
  const word = heading.toLowerCase().replace(NUMBERING, "");
  return WEEK_HEADINGS.find((one) => one === word);
}

/**
 * The columns that are surely a week's: those of the four that stand together,
 * in their order, around a partner. A lone "Group" or "Note" may be the
 * teacher's own. O(columns).
 */
export function addedColumns(headings: readonly string[]): Set<number> {
  const kinds = headings.map((heading) => weekHeadingOf(heading));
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
