/**
 * Writes Newick from a depth-first list of borders. Entering an inland country
 * opens a bracket, which stays open until a border starts from further up. A
 * stack holds the open ones, as a tree may be too deep for recursion.
 */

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
  const open = [{ country: root ?? seaside + 1, closing: ");\n" }];
  const parts = ["("];
  for (const { from, to, toll } of borders) {
    while (open[open.length - 1].country !== from) {
      parts.push(open[open.length - 1].closing);
      open.pop();
    }
    if (parts[parts.length - 1] !== "(") parts.push(",");
    if (to > seaside) {
      parts.push("(");
      open.push({ country: to, closing: `):${toll}` });
    } else {
      parts.push(`${nameOf(to)}:${toll}`);
    }
  }
  for (const { closing } of open.reverse()) parts.push(closing);
  return parts.join("");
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
