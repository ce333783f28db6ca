/**
 * Pricing is the search for edges that the solver lacks, and that could improve
 * its matching. Those are the edges whose slack is negative (see blossom.ts).
 *
 * The nodes are students, and an edge's weight is the gap between their marks. If
 * no cycle holds both a and b, their slack is gap − height(a) − height(b). That is
 * negative when
 *
 *     gap − height(b) < height(a).
 *
 * So put each b in a nearest-neighbour index that ranks it by gap − height(b), and
 * let a ask for those below its own height. With heights of 8 and 6, a finds b at
 * any gap under 14.
 *
 * The dual of a cycle that holds both is in both heights, and must not count
 * toward their slack. If such duals sum to `shared`, then a asks for those below
 *
 *     height(a) − 2 × shared.
 *
 * That needs `shared` to be the same for every b in the index. So the nodes
 * search and join the index in turns, and turns.ts orders those to suit.
 */

import type { EdgeFinder } from "./edge_finder.ts";
import type { Solver } from "./solver.ts";
import { passesOver } from "./turns.ts";

/**
 * Gives the solver some of the edges whose slack is negative. Returns false
 * only if there are none. The finder's index must be empty, and is left so.
 * O(N log N) searches at most.
 */
export function addImprovingEdges(solver: Solver, finder: EdgeFinder): boolean {
  const { blossoms } = solver;
  for (const turns of passesOver(blossoms.all())) {
    for (const { part, shared } of turns) {
      blossoms.forEachIn(part, (a) => {
        finder.searchFrom(a, blossoms.height(a) - 2 * shared);
      });
      // The index adds this second number to b's gap.
      blossoms.forEachIn(part, (b) => finder.insert(b, -blossoms.height(b)));
    }
    for (const { part } of turns) {
      blossoms.forEachIn(part, (node) => finder.remove(node));
    }
  }
  return finder.endRound(solver);
}
