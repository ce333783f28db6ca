/** Lists each student's closest rivals. */

import { range } from "../../arrays.ts";
import type { Note } from "../../options.ts";
import { progress } from "../../progress.ts";
import { ROUNDED_FOR_SEARCH, unweightedSpace, weightedSpace } from "../gaps.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { type Query, unitMarginsOf } from "../query.ts";
import type { Roster } from "../roster/roster.ts";
import { type Batch, inNameOrder, type Listing, named } from "./listing.ts";

/**
 * For each student in name order, their `most` closest rivals, by gap and then
 * by name. Needs a checked query. They are found lazily, in O(N) memory.
 */
export function listNearest(
  given: Roster,
  query: Query,
  most: number,
  note: Note,
): Listing {
  const margins = unitMarginsOf(query, given);
  const { roster, origins } = inNameOrder(given);
  const { size } = roster;
  const students = query.for === undefined
    ? range(0, size)
    : named(roster, query.for);
  const space = query.weights
    ? weightedSpace(roster, margins, query.weights)
    : unweightedSpace(roster, margins);
  if (space.isRounded) note(ROUNDED_FOR_SEARCH);
  const index = new KdNearest({ roster, margins, space }, most);
  const firsts = new Int32Array(Math.min(most, size));
  function* batches(): Generator<Batch> {
    for (const student of students) {
      if (student % 2 ** 10 === 0) progress("listing", student / size);
      const seconds = index.nearest(student);
      yield { firsts: firsts.fill(student, 0, seconds.length), seconds };
    }
  }
  return { roster, origins, batches: batches() };
}
