/**
 * The ways to lay a matrix out, and their names. These hold the same distances:
 *
 *     square,header,labels    lower,labels    upper,diagonal
 *     ,a,b,c                  a               0,3,4
 *     a,0,3,4                 b,3             ,0,5
 *     b,3,0,5                 c,4,5           ,,0
 *     c,4,5,0
 *
 * There are five shapes: the square, and each triangle with or without its
 * diagonal. Each may have a header, labels, both or neither, which makes
 * twenty.
 */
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

/**
 * All twenty, in order of preference. A layout that a file is unlikely to fit
 * by chance comes first.
 */
export const LAYOUTS: readonly Layout[] = [
  // A header and labels that agree are the best evidence.
  "lower,header,labels,diagonal",
  "upper,header,labels,diagonal",
  "square,header,labels",
  "lower,header,labels",
  "upper,header,labels",

  // The next best is a diagonal of zeros.
  "lower,diagonal",
  "upper,diagonal",
  "square",
  "lower,labels,diagonal",
  "upper,labels,diagonal",
  "square,labels",
  "lower,header,diagonal",
  "upper,header,diagonal",
  "square,header",

  // With neither, a number is likelier a distance than a name.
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

/** Whether it is a triangle of distances alone: no names, and no diagonal. */
export function isBare({ header, labels, diagonal }: Layout): boolean {
  return !header && !labels && !diagonal;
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
