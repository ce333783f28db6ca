/** Counts the pairs that `listPairs` would give. */

import { range } from "../arrays.ts";
import { countInTree } from "./index/kd_counter.ts";
import { KdFinder } from "./index/kd_tree.ts";
import { countOnGrid } from "./index/prefix_sums.ts";
import { type Query, type UnitMargins, unitMarginsOf } from "./query.ts";
import { type Roster, splitBySide, withoutSides } from "./roster/roster.ts";
import { named } from "./select/listing.ts";

/** The number of pairs, without visiting them. Needs a checked query. */
export function countPairs(roster: Roster, query: Query): number {
  if (roster.sides.length > 0) {
    // The pairs across are all the pairs, less those within one side.
    return countPairs(withoutSides(roster), query) -
      countPairs(splitBySide(roster), query);
  }
  const margins = unitMarginsOf(query, roster);
  if (query.for !== undefined) {
    return countFor(roster, margins, named(roster, query.for));
  }
  return countOnGrid(roster, margins) ?? countInTree(roster, margins);
}

/** The number of pairs that hold at least one of the `chosen`. */
function countFor(
  roster: Roster,
  margins: UnitMargins,
  chosen: Int32Array,
): number {
  const index = new KdFinder(roster, margins, chosen);
  const foundBy = (students: Int32Array): number =>
    students.reduce((sum, student) => sum + index.gather(student, 0), 0);
  const byChosen = foundBy(chosen);
  const byOthers = foundBy(range(0, roster.size)) - byChosen;
  // Each of the chosen finds themselves, and two of them find each other.
  const amongChosen = (byChosen - chosen.length) / 2;
  return byOthers + amongChosen;
}
