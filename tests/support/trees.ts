/** Seeded trees, and the distances in them. */
import { type Random, times } from "./random.ts";

export type Edge = [a: number, b: number, toll: number];

/** The leaves are 0 to `size - 1`; inner nodes have any higher numbers. */
export interface Tree {
  readonly size: number;
  readonly edges: readonly Edge[];
}

export const SHAPES = ["random", "caterpillar", "balanced"] as const;
export type Shape = typeof SHAPES[number];

/** A binary tree, with its leaves in random order. */
export function binaryTree(
  random: Random,
  size: number,
  shape: Shape,
  toll: () => number = (): number => random.int(1, 100),
): Tree {
  const roots = random.shuffled(Array(size).keys());
  const take = (): number => {
    const at = shape === "random" ? random.int(0, roots.length - 1) : 0;
    return roots.splice(at, 1)[0];
  };
  const edges: Edge[] = [];
  for (let node = size; roots.length > 2; node++) {
    edges.push([node, take(), toll()], [node, take(), toll()]);
    if (shape === "caterpillar") roots.unshift(node);
    else roots.push(node);
  }
  edges.push([roots[0], roots[1], toll()]);
  return { size, edges };
}

/** Every binary tree on these leaves: 3, 15, 105 and 945 for sizes 4 to 7. */
export function everyTree(size: number, toll: () => number): Tree[] {
  let lists: Edge[][] = [[[0, 1, toll()]]];
  for (let leaf = 2; leaf < size; leaf++) {
    const node = size + leaf - 2;
    lists = lists.flatMap((edges) =>
      edges.map(([a, b], at) =>
        edges.toSpliced(
          at,
          1,
          ...[a, b, leaf].map((end): Edge => [node, end, toll()]),
        )
      )
    );
  }
  return lists.map((edges) => ({ size, edges }));
}

/** For each node, its neighbours with the tolls to them. */
export function neighboursOf({ edges }: Tree): [number, number][][] {
  const neighbours: [number, number][][] = [];
  for (const [a, b, toll] of edges) {
    (neighbours[a] ??= []).push([b, toll]);
    (neighbours[b] ??= []).push([a, toll]);
  }
  return neighbours;
}

/** The distance matrix, a row at a time, by a walk from each leaf. */
export function* rowsOf(tree: Tree): Generator<number[]> {
  const neighbours = neighboursOf(tree);
  for (let leaf = 0; leaf < tree.size; leaf++) {
    const distance = new Float64Array(neighbours.length).fill(-1);
    distance[leaf] = 0;
    const reached = [leaf];
    for (const node of reached) {
      for (const [next, toll] of neighbours[node]) {
        if (distance[next] >= 0) continue;
        distance[next] = distance[node] + toll;
        reached.push(next);
      }
    }
    yield times(tree.size, (k) => distance[k]);
  }
}
