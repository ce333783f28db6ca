import { harmless } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";

/** Newick's own punctuation, and what readers built for NEXUS also split on. */
const NEEDS_QUOTES = /[\s()[\]':;,{}="\\]/;

/** One line of unrooted Newick, in O(n) and without recursion. */
export function writeNewick({ island }: Reconstruction): string {
  const { seaside, labels, borders } = island;
  const open = [{ country: seaside + 1, closing: ");\n" }];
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
      parts.push(`${labels ? quoted(harmless(labels[to - 1])) : to}:${toll}`);
    }
  }
  for (const { closing } of open.reverse()) parts.push(closing);
  return parts.join("");
}

/** Some readers reject quotes, so they are added only where needed. */
function quoted(label: string): string {
  return NEEDS_QUOTES.test(label) ? `'${label.replaceAll("'", "''")}'` : label;
}
