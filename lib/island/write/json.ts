import { toJson } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";

/** The `Island` as one line of JSON, in O(n). */
export function writeJson({ island }: Reconstruction): string {
  const { seaside, labels, borders, root, clusters, fit } = island;
  return `${toJson({ seaside, labels, borders, root, clusters, fit })}\n`;
}
