/**
 * The one check of rivals' options, which the command and the library both
 * call. `queryFrom` checks the values by themselves. `checkQuery` checks them
 * against the number of subjects, once that is known.
 */

import { OptionError, wrongOption } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { describe, plural } from "../wording.ts";
import type { Weights } from "./gaps.ts";
import type { Margin, Rule } from "./rule.ts";

/** Which pairs are wanted, and how their gaps are measured. */
export interface Query extends Rule {
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
  readonly weights?: Weights;
  /**
   * When each student gets one partner: make the most pairs, with the least sum
   * of gaps. Otherwise the closest pair is matched first.
   */
  readonly optimal?: boolean;
  /** As `optimal`, with no margins by default, and with trios and repeats where they are needed. */
  readonly everyone?: boolean;
}

/** Options as they were given. Their margins and weights may be anything. */
export interface GivenOptions
  extends Pick<Query, "for" | "optimal" | "everyone"> {
  readonly margin?: unknown;
  readonly totalMargin?: unknown;
  readonly weights?: unknown;
}

/** Whether the query wants the best matching, and not the closest pair first. */
export function isBest(
  { optimal = false, everyone = false }: GivenOptions,
): boolean {
  return optimal || everyone;
}

/** The options as a query. Refuses those that are wrong whatever the students are. */
export function queryFrom(given: GivenOptions): Query {
  const { margin, totalMargin, weights, optimal, everyone } = given;
  return {
    margin: Array.isArray(margin)
      ? Array.from(margin, (one) => checkedMargin("margin", one))
      : optionalMargin("margin", margin),
    totalMargin: optionalMargin("totalMargin", totalMargin),
    weights: checkedWeights(weights),
    for: given.for,
    optimal,
    everyone,
  };
}

/** Refuses margins and weights that do not suit this many subjects. */
export function checkQuery(
  { margin, weights }: Query,
  subjects: number,
): void {
  const each = `one for each of ${plural(subjects, "subject")}`;
  if (Array.isArray(weights) && weights.length !== subjects) {
    const found = plural(weights.length, "weight");
    throw wrongOption("weights", found, `"sd", or ${each}`);
  }
  const margins = Array.isArray(margin) ? margin.length : 1;
  if (margins !== 1 && margins !== subjects) {
    const wanted = subjects > 1 ? `one, or ${each}` : "one";
    throw wrongOption("margin", plural(margins, "margin"), wanted);
  }
}

/** How many nearest rivals each student gets. Refuses what is no such number. */
export function checkedNearest(count: unknown): number {
  if (typeof count === "number" && count >= 1 && Math.floor(count) === count) {
    return count;
  }
  throw new OptionError(
    `found ${
      describe(count)
    }, wanted a whole number of nearest rivals, from 1 up`,
  );
}

function optionalMargin(name: string, margin: unknown): Margin | undefined {
  return margin === undefined ? undefined : checkedMargin(name, margin);
}

function checkedMargin(name: string, margin: unknown): Margin {
  if (margin === "none" || (typeof margin === "number" && margin >= 0)) {
    return margin;
  }
  throw wrongOption(
    name,
    `the margin ${describe(margin)}`,
    'a number that is not negative, or "none"',
  );
}

function checkedWeights(weights: unknown): Weights | undefined {
  if (weights === undefined || weights === "sd") return weights;
  if (!Array.isArray(weights)) {
    throw wrongOption(
      "weights",
      describe(weights),
      '"sd", or a list of numbers',
    );
  }
  return Array.from(weights, (weight: unknown) => {
    if (typeof weight === "number" && weight >= 0 && weight < TOO_LARGE) {
      return weight;
    }
    throw wrongOption(
      "weights",
      `the weight ${describe(weight)}`,
      `a number from 0 up and below 1e${LIMITS.digits}`,
    );
  });
}
