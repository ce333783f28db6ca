/**
 * The ways to lay a matrix out. These hold the same distances:
 *
 *     square,header,labels    lower,labels    upper,diagonal
 *     ,a,b,c                  a               0,3,4
 *     a,0,3,4                 b,3             ,0,5
 *     b,3,0,5                 c,4,5           ,,0
 *     c,4,5,0
 *
 * Tables and PHYLIP files both leave their layout unsaid. So both need to tell a
 * diagonal from distances, and to ask when two layouts fit.
 */
import { InputError, unexpected } from "../../input_error.ts";
import type { CellOptions, Part } from "../../island/matrix.ts";
import { USUAL_TOPS } from "../../island/prepare/scale.ts";
import { option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";

/** Which cells a file writes. */
export interface Shape {
  readonly part: Part;
  /** Whether the rows hold the diagonal, as a square's always do. */
  readonly diagonal: boolean;
}

/** A shape, and where the file names the samples. */
export interface Layout extends Shape {
  /** Whether a row of names stands above the distances. */
  readonly header: boolean;
  /** Whether a name stands at the head of each row. */
  readonly labels: boolean;
}

export const SHAPES: readonly Shape[] = [
  { part: "square", diagonal: true },
  { part: "lower", diagonal: true },
  { part: "upper", diagonal: true },
  { part: "lower", diagonal: false },
  { part: "upper", diagonal: false },
];

/** A layout is found from this many rows. */
export const TESTED_ROWS = 32;

/** A diagonal that was measured may be off by this share of the largest distance. */
const NOISE = 0.01;
/** Single precision leaves this much on a diagonal. */
const LEAST_NOISE = 1e-6;
const SHOWN_NAMES = 3;

/** The layout that words such as `lower,labels` name, in any order and case. */
export function parseLayout(text: string): Layout | undefined {
  const words = new Set(text.toLowerCase().match(/[^\s,]+/g));
  const header = words.delete("header");
  const labels = words.delete("labels");
  const diagonal = words.delete("diagonal");
  const part = SHAPES.find(({ part }) => words.has(part))?.part;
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

/**
 * What a shape's edge holds. The edge is its diagonal or, if it has none, the
 * cells next to that. The same cells are the edge either way:
 *
 *     0          as `lower,diagonal`, three samples
 *     3,0        as `lower`, four samples, each 0 from the next
 *     4,5,0
 *
 * The second reading cannot be: steps of 0 do not lead to a sample that is 4 away.
 */
export interface Edge {
  /** Whether it must be a diagonal: it holds 0 or the top similarity, and other cells do not. */
  readonly isProved: boolean;
  /** How many of its numbers a diagonal would not hold. */
  readonly strays: number;
  /** Whether some of its cells are numbers, and some are not. */
  readonly hasGaps: boolean;
  /** 1 or 100, if it holds that as a diagonal would, and the user announced no similarities. */
  readonly top?: number;
}

/** The edge of the first `count` samples. `cellAt` gives NaN for a cell that is no number. */
export function edgeOf(
  { part, diagonal }: Shape,
  count: number,
  cellAt: (row: number, column: number) => number,
  { similarity, absent }: CellOptions,
): Edge {
  const expected = similarity ?? 0;
  const edge: number[] = [];
  const others: number[] = [];
  // The first row or column may be names, whose size says nothing of the noise.
  const inner: number[] = [];
  const offset = diagonal ? 0 : 1;
  for (let later = offset; later < count; later++) {
    for (let earlier = 0; earlier <= later - offset; earlier++) {
      const cell = part === "upper"
        ? cellAt(earlier, later)
        : cellAt(later, earlier);
      const isCode = cell !== expected && absent?.values.includes(cell);
      if (earlier === later - offset) edge.push(isCode ? NaN : cell);
      else if (cell >= 0 && !isCode) {
        others.push(cell);
        if (earlier > 0) inner.push(cell);
      }
    }
  }
  const straysFrom = (value: number): number => {
    const noise = Math.max(LEAST_NOISE, NOISE * farthest(inner, value));
    return edge.filter((cell) => Math.abs(cell - value) > noise).length;
  };
  const strays = straysFrom(expected);
  const hasGaps = edge.some(Number.isNaN) && !edge.every(Number.isNaN);
  if (strays > 0 && similarity === undefined) {
    const top = USUAL_TOPS.find((value) =>
      straysFrom(value) === 0 && farthest(others, value) > 0 &&
      others.every((cell) => cell <= value)
    );
    if (top !== undefined) return { isProved: false, strays: 0, hasGaps, top };
  }
  const isProved = strays === 0 && !edge.some(Number.isNaN) &&
    farthest(others, expected) > LEAST_NOISE;
  return { isProved, strays, hasGaps };
}

function farthest(cells: readonly number[], value: number): number {
  return Math.max(0, ...cells.map((cell) => Math.abs(cell - value)));
}

/** One way to read a file, as a message offers it. */
export interface Reading extends Layout {
  /** The number of samples, if the first rows show it. */
  readonly count?: number;
  /** The first samples' names, if they have any. */
  readonly names: readonly string[];
  readonly edge: Edge;
  /** The lines to skip, where the layout alone would give another reading. */
  readonly skip?: number;
}

/** The question for a file that has several readings. */
export function whichReading(
  readings: readonly Reading[],
  line: number,
): InputError {
  const question = `the file can be read in ${readings.length} ways.`;
  return new InputError([question, ...readings.map(offerOf)].join("\n"), line);
}

/** Such as "For 3 samples with no names, and no diagonal, give --layout lower". */
export function offerOf(reading: Reading): string {
  const { count, names, diagonal, edge: { top }, skip } = reading;
  const samples = count === undefined ? "samples" : plural(count, "sample");
  const shown = names.slice(0, SHOWN_NAMES).map(quote);
  if (names.length > SHOWN_NAMES) shown.push("...");
  const named = names[0] ? `named ${shown.join(", ")}` : "with no names";
  const edge = top ? `a diagonal of ${top}` : "a diagonal";
  const options = [
    option("layout", nameOfLayout(reading)),
    skip && option("skip", String(skip)),
    diagonal && top && option("similarity", String(top)),
  ].filter(Boolean).join(" ");
  return `For ${samples} ${named}, and ${
    diagonal ? edge : "no diagonal"
  }, give ${options}`;
}

/** The refusal of a reading that fits, but would be wrong for most files that it fits. */
export function doubted(
  doubt: string,
  reading: Reading,
  line: number,
): InputError {
  const wanted = `a square or a triangle.\n${offerOf(reading)}`;
  return unexpected(doubt, wanted, line);
}
