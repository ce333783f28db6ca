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

/**
 * The preferred first. Names on both sides bear each other out, and zeros show
 * where a diagonal is. With neither, numbers are distances before they are names.
 */
export const LAYOUTS: readonly Layout[] = [
  "lower,header,labels,diagonal",
  "upper,header,labels,diagonal",
  "square,header,labels",
  "lower,header,labels",
  "upper,header,labels",

  "lower,diagonal",
  "upper,diagonal",
  "square",
  "lower,labels,diagonal",
  "upper,labels,diagonal",
  "square,labels",
  "lower,header,diagonal",
  "upper,header,diagonal",
  "square,header",

  "lower",
  "upper",
  "lower,labels",
  "upper,labels",
  "lower,header",
  "upper,header",
].map((words) => parseLayout(words) as Layout);

/** What `parseLayout` accepts, as a refusal words it. */
export const LAYOUT_WORDS: string =
  "one of square, lower and upper, with any of header, labels and diagonal, as in lower,labels";

/** The layout that words such as `lower,labels` name, in any order and case. */
export function parseLayout(text: string): Layout | undefined {
  const words = new Set(text.toLowerCase().match(/[^\s,]+/g));
  const [header, labels, diagonal] = ["header", "labels", "diagonal"].map((
    word,
  ) => words.delete(word));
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
