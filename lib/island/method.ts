/** island from the top: rows go into a method, and a tree comes out. */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import type { OnProgress } from "../progress.ts";
import { describe } from "../wording.ts";
import { EstimateMethod } from "./estimate/estimate.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import type { Reconstruction, Tree } from "./island.ts";
import type { Heading, Matrix, Row, Sizes } from "./matrix.ts";

/**
 * `exact` gives the one tree that fits, or refuses. `nj`, neighbour joining,
 * estimates a tree for any distances, and `bme` improves on that under balanced
 * minimum evolution.
 */
export type IslandMethod = "exact" | "nj" | "bme";

/** How to find a tree. */
export interface MethodOptions {
  /** The default is `exact`. */
  readonly method?: IslandMethod;
  /** How far a distance may be from the tree. */
  readonly tolerance?: number;
}

/** Every method's name. */
export const METHODS: readonly IslandMethod[] = ["exact", "nj", "bme"];

interface Method {
  add(row: Row): void;
  finish(onProgress?: OnProgress): Tree;
}

/** The sizes of matrix that the method takes. Refuses bad options. */
export function sizesFor(
  { method = "exact", tolerance }: MethodOptions,
): Sizes {
  if (!METHODS.includes(method)) {
    throw unexpected(describe(method), `one of ${METHODS.join(", ")}`);
  }
  if (
    !(tolerance === undefined || Number.isFinite(tolerance) && tolerance >= 0)
  ) {
    throw unexpected(describe(tolerance), "a tolerance of 0 or more");
  }
  return method === "exact" ? [3, LIMITS.countries] : [2, LIMITS.heldCountries];
}

/** Takes a matrix a row at a time. Its size must be within `sizesFor`. */
export class TreeBuilder {
  readonly #heading: Heading;
  readonly #method: Method;
  readonly #lines: (number | undefined)[] = [];

  constructor(
    heading: Heading,
    { method = "exact", tolerance }: MethodOptions,
  ) {
    this.#heading = heading;
    this.#method = method === "exact"
      ? new ExactMethod(heading, tolerance)
      : new EstimateMethod(heading, method, tolerance);
  }

  /** Takes the next row, or throws an `InputError` if the method refuses it. */
  add(row: Row): void {
    this.#lines.push(row.line);
    this.#method.add(row);
  }

  /** The tree, once every row has been added. May throw as `add` does. */
  finish(onProgress?: OnProgress): Reconstruction {
    const tree = this.#method.finish(onProgress);
    const { size: seaside, labels } = this.#heading;
    const island = { seaside, ...labels && { labels }, ...tree };
    return { island, lines: this.#lines };
  }
}

/** Reads the matrix to its end, and finds its tree. */
export async function treeOf(
  matrix: Matrix,
  options: MethodOptions = {},
  onProgress?: OnProgress,
): Promise<Reconstruction> {
  const builder = new TreeBuilder(matrix, options);
  for await (const row of matrix.rows) builder.add(row);
  return builder.finish(onProgress);
}
