/** island from the top: rows go into a method, and a tree comes out. */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { describe } from "../wording.ts";
import { EstimateMethod } from "./estimate/estimate.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import type { Reconstruction } from "./island.ts";
import type { Heading, RowSink, Sizes } from "./matrix.ts";
import { completed } from "./prepare/complete.ts";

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

/** Finds the tree of rows as they come. The size must be within `sizesFor`. */
export function treeBuilder(
  heading: Heading,
  { method = "exact", tolerance }: MethodOptions,
): RowSink<Reconstruction> {
  const lines: (number | undefined)[] = [];
  const finder = method === "exact"
    ? new ExactMethod(heading, tolerance)
    : new EstimateMethod(heading, method, tolerance);
  return completed(heading, {
    add(row) {
      lines.push(row.line);
      finder.add(row);
    },
    finish() {
      const { size: seaside, labels } = heading;
      return {
        island: { seaside, ...labels && { labels }, ...finder.finish() },
        lines,
      };
    },
  });
}
