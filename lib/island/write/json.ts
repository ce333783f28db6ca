import type { Reconstruction } from "../island.ts";

/** The `Island` as one line of JSON, in O(n). */
export function writeJson({ island }: Reconstruction): string {
  const { seaside, labels, borders } = island;
  return `${JSON.stringify({ seaside, labels, borders })}\n`;
}
