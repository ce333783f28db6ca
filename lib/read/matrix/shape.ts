import type { Layout } from "../../island/matrix.ts";

/** Which cells a file writes. */
export interface Shape {
  readonly layout: Layout;
  readonly hasDiagonal: boolean;
}

/** The columns `[first, end)` that row `index` spans. */
export function columnsOf(
  { layout, hasDiagonal }: Shape,
  index: number,
  size: number,
): [first: number, end: number] {
  const diagonal = hasDiagonal ? 1 : 0;
  return [
    layout === "upper" ? index + 1 - diagonal : 0,
    layout === "lower" ? index + diagonal : size,
  ];
}
