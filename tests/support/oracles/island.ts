/** What is right for a tree, worked out in the plainest way. */
import { type Edge, neighboursOf, type Tree } from "../trees.ts";

type Step = [node: number, toll: number];

/** The statement's output for a binary tree, by its own rule, in O(n²). */
export function statementAnswer(tree: Tree): string {
  const neighbours = neighboursOf(tree);
  const lowestBeyond = (from: number, to: number): number => {
    const reached = new Set([from, to]);
    let lowest = Infinity;
    for (const node of reached) {
      if (node === from) continue;
      lowest = Math.min(lowest, node);
      for (const [next] of neighbours[node]) reached.add(next);
    }
    return lowest;
  };
  const order = [...Array(tree.size).keys()];
  const country: number[] = order.map((leaf) => leaf + 1);
  const pending = [neighbours[0][0][0]];
  for (let node; (node = pending.pop()) !== undefined;) {
    const here = node;
    country[here] = order.push(here);
    const onward = neighbours[here]
      .map(([next]) => next)
      .filter((next) => country[next] === undefined)
      .sort((a, b) => lowestBeyond(here, b) - lowestBeyond(here, a));
    pending.push(...onward);
  }
  return order.map((node) =>
    neighbours[node]
      .map(([next, toll]): Step => [country[next], toll])
      .sort(([a], [b]) => a - b).flat().join(" ") + "\n"
  ).join("");
}

/** Reads Newick with lengths and plain labels, given each label's leaf. */
export function parseNewick(text: string, labels: readonly string[]): Tree {
  const leafOf = new Map(
    labels.map((
      label,
      leaf,
    ): [string, number] => [label, leaf]),
  );
  const edges: Edge[] = [];
  const open: number[] = [];
  let [last, next] = [0, labels.length];
  for (const token of text.match(/[()]|:[^,()]+|[^\s,():;]+/g) ?? []) {
    if (token === "(") open.push(next++);
    else if (token === ")") last = open.pop() as number;
    else if (token[0] !== ":") last = leafOf.get(token) as number;
    else edges.push([open[open.length - 1], last, Number(token.slice(1))]);
  }
  return { size: labels.length, edges };
}

/** Whether some tree has these whole distances, by every four leaves. */
export function isTreeMetric(d: readonly number[][]): boolean {
  const leaves = [...d.keys()];
  const all = (holds: (leaf: number) => boolean): boolean =>
    leaves.every(holds);
  return all((a) =>
    d[a][a] === 0 &&
    all((b) =>
      d[a][b] === d[b][a] && all((c) =>
        all((e) =>
          d[a][b] + d[c][e] <= Math.max(d[a][c] + d[b][e], d[a][e] + d[b][c])
        )
      )
    )
  );
}
