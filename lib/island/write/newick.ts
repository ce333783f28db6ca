import { harmless } from "../../wording.ts";
import type { Border, Reconstruction } from "../island.ts";
import { treeOf } from "../tree/numbering.ts";
import { childrenOf, topOf, type Tree } from "../tree/tree.ts";

/** Newick's own punctuation, and what readers built for NEXUS also split on. */
const NEEDS_QUOTES = /[\s()[\]':;,{}="\\]/;

/** One line of Newick, from the root if there is one, in O(n) and without recursion. */
export function writeNewick({ island }: Reconstruction): string {
  const { seaside, labels, root } = island;
  const nameOf = (leaf: number): string =>
    labels ? quoted(harmless(labels[leaf - 1])) : String(leaf);
  if (seaside === 1) return `${nameOf(1)};\n`;
  const borders = root === undefined
    ? island.borders
    : walkFromRoot(treeOf(island));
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

function walkFromRoot(tree: Tree): Border[] {
  const children = childrenOf(tree);
  const borders: Border[] = [];
  const pending = children[topOf(tree)].reverse();
  for (let node; (node = pending.pop()) !== undefined;) {
    borders.push({
      from: tree.parent[node] + 1,
      to: node + 1,
      toll: tree.length[node],
    });
    for (const child of children[node].reverse()) pending.push(child);
  }
  return borders;
}

/** Some readers reject quotes, so they are added only where needed. */
function quoted(label: string): string {
  return NEEDS_QUOTES.test(label) ? `'${label.replaceAll("'", "''")}'` : label;
}
