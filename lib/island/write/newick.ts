/** Writes Newick, without recursion, as a tree may be too deep for that. */

import { harmless } from "../../wording.ts";
import type { Border, Island, Reconstruction } from "../island.ts";
import { depthFirst, treeOf } from "../tree/tree.ts";

/** Newick's own punctuation, and what readers built for NEXUS also split on. */
const NEEDS_QUOTES = /[\s()[\]':;,{}="\\]/;

/** One line of Newick, from the root if there is one. */
export function writeNewick({ island }: Reconstruction): string {
  const { seaside, labels, root } = island;
  const nameOf = (country: number): string =>
    labels ? quoted(harmless(labels[country - 1])) : String(country);
  if (seaside === 1) return `${nameOf(1)};\n`;
  const borders = root === undefined ? island.borders : walkFromRoot(island);
  /** By inland country: its children's text. Going backward, each is whole before it is used. */
  const below = new Array<string>(borders.length + 2).fill("");
  for (const { from, to, toll } of borders.toReversed()) {
    const branch = `${to > seaside ? `(${below[to]})` : nameOf(to)}:${toll}`;
    below[from] = below[from] ? `${branch},${below[from]}` : branch;
  }
  return `(${below[root ?? seaside + 1]});\n`;
}

/**
 * The borders, depth first from the root. The island's own list starts beside
 * country 1.
 */
function walkFromRoot(island: Island): Border[] {
  const tree = treeOf(island);
  return depthFirst(tree).slice(1).map((node) => ({
    from: tree.parent[node] + 1,
    to: node + 1,
    toll: tree.length[node],
  }));
}

/** Some readers reject quotes, so they are added only where needed. */
function quoted(label: string): string {
  return NEEDS_QUOTES.test(label) ? `'${label.replaceAll("'", "''")}'` : label;
}
