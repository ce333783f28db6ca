/** The twenty ways to lay a matrix out, and their names. */
import type { Part } from "../../../island/matrix.ts";

/** Which cells a file writes, and where it names the samples. */
export interface Layout {
  readonly part: Part;
  /** Whether a row of names stands above the distances. */
  readonly header: boolean;
  /** Whether a name stands at the head of each row. */
  readonly labels: boolean;
  /** Whether the rows hold the diagonal, as a square's always do. */
  readonly diagonal: boolean;
}

/** In the order in which they are tested: the more a layout proves, the sooner. */
export const LAYOUTS: readonly Layout[] = [
  // A header and labels that agree are no accident.
  "lower,header,labels,diagonal",
  "upper,header,labels,diagonal",
  "square,header,labels",
  "lower,header,labels",
  "upper,header,labels",

  // Nor is a diagonal of zeros.
  "lower,diagonal",
  "upper,diagonal",
  "square",
  "lower,labels,diagonal",
  "upper,labels,diagonal",
  "square,labels",
  "lower,header,diagonal",
  "upper,header,diagonal",
  "square,header",

  // With neither, numbers are distances before they are names.
  "lower",
  "upper",
  "lower,labels",
  "upper,labels",
  "lower,header",
  "upper,header",
].map((words) => parseLayout(words) as Layout);

/** The layout that words such as `lower,labels` name, in any order and case. */
export function parseLayout(text: string): Layout | undefined {
  const words = new Set(text.toLowerCase().match(/[^\s,]+/g));
  const header = words.delete("header");
  const labels = words.delete("labels");
  const diagonal = words.delete("diagonal");
  const part = (["square", "lower", "upper"] as const).find((one) =>
    words.has(one)
  );
  if (part === undefined || words.size > 1) return;
  return { part, header, labels, diagonal: diagonal || part === "square" };
}

/** The words that `parseLayout` takes for this layout. */
export function nameOfLayout(
  { part, header, labels, diagonal }: Layout,
): string {
  return [
    part,
    header && "header",
    labels && "labels",
    diagonal && part !== "square" && "diagonal",
  ].filter(Boolean).join();
}
