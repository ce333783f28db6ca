/** Roots a tree halfway along its longest path, and puts small clades first. */
import type { Island } from "../island.ts";

/** A node of the rooted tree. */
export interface Clade {
  /** The root may lie inside a border, and is then country 0. */
  readonly country: number;
  readonly parent?: Clade;
  /** From the root. */
  readonly depth: number;
  /** The smallest first. None for a leaf. */
  readonly children: Clade[];
  leaves: number;
  /** From the top. Leaves have the rows 0, 1, 2 and so on. */
  row: number;
}

/** By country: the toll to each neighbour. */
type Neighbours = Map<number, number>[];

/** Every clade, each before those inside it. O(n log n), no recursion. */
export function layOutClades(island: Island): Clade[] {
  const neighbours: Neighbours = Array.from(
    { length: island.borders.length + 2 },
    () => new Map(),
  );
  for (const { from, to, toll } of island.borders) {
    link(neighbours, from, to, toll);
  }
  const clades = hangFrom(neighbours, midpointOf(neighbours, island.seaside));
  const upward = clades.toReversed();
  for (const clade of upward) {
    clade.leaves ||= 1;
    if (clade.parent) clade.parent.leaves += clade.leaves;
  }
  for (const { children, row } of clades) {
    let next = row;
    for (const child of children.sort((a, b) => a.leaves - b.leaves)) {
      child.row = next;
      next += child.leaves;
    }
  }
  for (const clade of upward) {
    const { 0: first, length, [length - 1]: last } = clade.children;
    if (length > 0) clade.row = (first.row + last.row) / 2;
  }
  return clades;
}

/** The country at the midpoint, which is added if that is inside a border. */
function midpointOf(neighbours: Neighbours, seaside: number): number {
  const furthest = (from: number): Clade =>
    hangFrom(neighbours, from)
      .filter(({ country, parent }) => parent && country <= seaside)
      .reduce((best, next) => next.depth > best.depth ? next : best);
  let far = furthest(furthest(1).country);
  const half = far.depth / 2;
  let near = far.parent as Clade;
  while (near.parent && near.depth >= half) [far, near] = [near, near.parent];
  const isAt = ({ country, depth }: Clade): boolean =>
    country > seaside && Math.abs(depth - half) <= 1e-9 * half;
  const inland = [near, far].find(isAt);
  if (inland) return inland.country;
  neighbours[near.country].delete(far.country);
  neighbours[far.country].delete(near.country);
  link(neighbours, 0, near.country, half - near.depth);
  link(neighbours, 0, far.country, far.depth - half);
  return 0;
}

function hangFrom(neighbours: Neighbours, root: number): Clade[] {
  const clades: Clade[] = [{
    country: root,
    depth: 0,
    children: [],
    leaves: 0,
    row: 0,
  }];
  for (const parent of clades) {
    for (const [country, toll] of neighbours[parent.country]) {
      if (country === parent.parent?.country) continue;
      const depth = parent.depth + toll;
      const child = { country, parent, depth, children: [], leaves: 0, row: 0 };
      parent.children.push(child);
      clades.push(child);
    }
  }
  return clades;
}

function link(
  neighbours: Neighbours,
  a: number,
  b: number,
  toll: number,
): void {
  neighbours[a].set(b, toll);
  neighbours[b].set(a, toll);
}
