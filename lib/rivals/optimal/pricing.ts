/**
 * Pricing is the search for edges that the solver lacks, and that could improve
 * its matching. It uses the words of blossom.ts.
 *
 * Only an edge with a negative slack could do so. Its weight is the gap between
 * its two students, a and b. Let `shared` be the sum of the duals of the cycles
 * that hold both. Each of their heights includes that, and the slack does not:
 *
 *     slack = gap − height(a) − height(b) + 2 × shared.
 *
 * So the slack is negative when
 *
 *     gap − height(b) < height(a) − 2 × shared.
 *
 * The right-hand side is a's ceiling. edge_finder.ts keeps an index of nodes,
 * and can find the b in it whose gap − height(b) is below a ceiling.
 *
 * One search has one ceiling, so `shared` must be the same for every b in the
 * index. That holds when a is in one part of a cycle, and the index has only other
 * parts of it. Each b then shares with a that cycle and those around it.
 *
 * So a cycle's parts take turns. The nodes of a part search the index, which holds
 * the earlier parts, and then join it. The outermost blossoms do the same, with
 * nothing shared.
 *
 * The edges inside a cycle's largest part are sought first, which leaves its nodes
 * in the index. So only the smaller parts search. The edges inside those are sought
 * later, from an empty index. For the blossoms ((a b c) d e) and (f g h):
 *
 *     the parts of    in the index    who searches
 *     (a b c)         a               b, then c
 *     ((a b c) d e)   a b c           d, then e
 *     the whole       a b c d e       f, g and h together
 *     (f g h)         f               g, then h
 *
 * A part that searches has at most half its cycle's nodes, so no node searches
 * more than log₂ N times.
 */

import { type Blossom, largestOf } from "./blossom.ts";
import type { EdgeFinder } from "./edge_finder.ts";
import type { Solver } from "./solver.ts";

/** The parts of one cycle, or all the outermost blossoms. */
interface Siblings {
  readonly parts: readonly Blossom[];
  readonly largest: Blossom;
  /** The sum of the duals of the cycles that hold them all. */
  readonly shared: number;
}

/**
 * Gives the solver some of the edges whose slack is negative. Returns false
 * only if there are none. The finder's index must be empty, and is left so.
 */
export function addImprovingEdges(solver: Solver, finder: EdgeFinder): boolean {
  const { blossoms } = solver;
  // The index ranks each b by its gap plus this handicap: gap − height(b).
  const insert = (node: number): void =>
    finder.insert(node, -blossoms.height(node));
  // The queue grows as the loop runs.
  const queue = [siblingsOf(blossoms.all(), 0)];
  for (const outer of queue) {
    const levels = chainOfLargestParts(outer);
    // The innermost largest part is a single node, which starts the index.
    insert(levels[0].largest.first);
    for (const { parts, largest, shared } of levels) {
      for (const part of parts) {
        if (part === largest) continue;
        blossoms.forEachIn(part, (node) => {
          finder.searchFrom(node, blossoms.height(node) - 2 * shared);
        });
        blossoms.forEachIn(part, insert);
        // The edges inside this part are sought later, with an empty index.
        if (part.isCycle) {
          queue.push(siblingsOf(part.parts, shared + part.dual));
        }
      }
    }
    for (const part of outer.parts) {
      blossoms.forEachIn(part, (node) => finder.remove(node));
    }
  }
  return finder.endRound(solver);
}

/**
 * These siblings, the parts of their largest, and so on inward until the largest
 * is one node. The innermost come first.
 */
function chainOfLargestParts(outer: Siblings): Siblings[] {
  const levels = [outer];
  for (let level = outer; level.largest.isCycle;) {
    const { largest, shared } = level;
    level = siblingsOf(largest.parts, shared + largest.dual);
    levels.push(level);
  }
  return levels.reverse();
}

function siblingsOf(parts: readonly Blossom[], shared: number): Siblings {
  return { parts, largest: largestOf(parts), shared };
}
