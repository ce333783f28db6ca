/** Neighbour joining and balanced minimum evolution, from their definitions. */
import { rowsOf } from "../trees.ts";

/** The textbook's cubic method. Lengths may be negative. */
export function cubicJoining(matrix) {
  const size = matrix.length;
  const d = matrix.map((row) => [...row]);
  const edges = [];
  let left = [...d.keys()];
  while (left.length > 2) {
    const r = d.map((row) =>
      left.reduce((sum, k) => sum + row[k], 0) / (left.length - 2)
    );
    const q = ([a, b]) => d[a][b] - r[a] - r[b];
    const [a, b] = left.flatMap((a) =>
      left.filter((b) => a < b).map((b) => [a, b])
    )
      .reduce((best, pair) => q(pair) < q(best) ? pair : best);
    const node = d.length;
    const toA = (d[a][b] + r[a] - r[b]) / 2;
    edges.push([node, a, toA], [node, b, d[a][b] - toA]);
    d.push([]);
    left = [...left.filter((k) => k !== a && k !== b), node];
    for (const k of left) {
      d[node][k] = d[k][node] = k === node
        ? 0
        : (d[a][k] + d[b][k] - d[a][b]) / 2;
    }
  }
  return { size, edges: [...edges, [...left, d[left[0]][left[1]]]] };
}

/** Pauplin's formula: a pair counts half as much for each edge between them. */
export function balancedLength({ size, edges }, matrix) {
  const steps = [...rowsOf({ size, edges: edges.map(([a, b]) => [a, b, 1]) })];
  return matrix.flatMap((row, i) =>
    row.map((cell, j) => cell / 2 ** steps[i][j])
  )
    .reduce((a, b) => a + b);
}

/** Every tree that is one nearest-neighbour swap away. */
export function* swapsOf({ size, edges }) {
  for (const [x, y] of edges.filter(([x, y]) => x >= size && y >= size)) {
    const [[mine], theirs] = [[x, y], [y, x]].map(([end, other]) =>
      edges.filter(([a, b]) =>
        (a === end && b !== other) || (b === end && a !== other)
      )
    );
    const moved = (edge) =>
      edge.slice(0, 2).map((end) => end === x ? y : end === y ? x : end);
    for (const swapped of theirs) {
      yield {
        size,
        edges: edges.map((edge) =>
          edge === mine || edge === swapped ? moved(edge) : edge
        ),
      };
    }
  }
}
