/** Checks the matrices and islands that a caller passes. From JavaScript they may be of any type. */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { describe, grouped } from "../wording.ts";
import type { Island } from "../island/island.ts";
import { Labels } from "../island/labels.ts";
import type { Sizes } from "../island/matrix.ts";

/** Refuses a number of samples outside the limits. */
export function requireSize(size: number, [least, most]: Sizes): void {
  if (isWholeIn(size, least, most)) return;
  const wanted = `${least} up to the limit of ${grouped(most)}`;
  throw unexpected(`${describe(size)} samples`, wanted);
}

/** Refuses anything but a list of `length` `things`. */
export function requireLength(
  list: ArrayLike<unknown>,
  length: number,
  things: string,
): void {
  const found = typeof list === "object" ? list?.length : undefined;
  if (found === length) return;
  throw unexpected(
    found === undefined ? describe(list) : describe(found),
    `${length} ${things}`,
  );
}

/** A copy of `size` valid labels, if any were given. O(n). */
export function checkedLabels(
  given: readonly string[] | undefined,
  size: number,
): string[] | undefined {
  if (given === undefined) return;
  requireLength(given, size, "labels");
  const labels = new Labels();
  for (const label of Array.from(given)) {
    if (typeof label !== "string") throw unexpected(describe(label), "a label");
    labels.add(label);
  }
  return labels.list;
}

/** Refuses whatever the writers could not take for an island. O(n). */
export function requireIsland(island: Island): void {
  if (!Array.isArray(island?.borders)) {
    throw unexpected(describe(island), "an island");
  }
  const { seaside, labels, borders, root, clusters } = island;
  requireSize(seaside, [1, LIMITS.countries]);
  checkedLabels(labels, seaside);
  if (clusters !== undefined) requireClusters(clusters, seaside);
  if (seaside === 1 && borders.length === 0 && root === undefined) return;
  const degrees = checkedDegrees(island);
  const lastInland = degrees.length - 1;
  for (let country = 1; country <= lastInland; country++) {
    if (degrees[country] >= fewestBorders(country, island)) continue;
    throw unexpected(
      "too few borders",
      "one for each seaside country, and three or more for each inland one",
    );
  }
  if (root !== undefined && !isWholeIn(root, seaside + 1, lastInland)) {
    throw unexpected(`the root ${describe(root)}`, "an inland country");
  }
}

/**
 * By country: how many borders it has. Refuses them unless they are a
 * depth-first walk, which goes first to country 1, and enters the inland
 * countries in the order of their numbers.
 */
function checkedDegrees({ seaside, borders, root }: Island): number[] {
  // This grows as inland countries are entered, so its length is the next one's number.
  const degrees = new Array<number>(seaside + 2).fill(0);
  /** The inland countries from the first to where the walk stands. */
  const path = [seaside + 1];
  for (const [index, border] of borders.entries()) {
    const { from, to, toll } = border ?? {};
    while (path.length > 0 && path.at(-1) !== from) path.pop();
    const isNewSeaside = isWholeIn(to, 1, seaside) && degrees[to] === 0;
    const isNextInland = to === degrees.length;
    const isNext = index === 0 ? to === 1 : isNewSeaside || isNextInland;
    // Only the steps that root a tree make inner edges of length 0.
    const mayBeZero = !isNextInland || root !== undefined;
    const isToll = Number.isFinite(toll) && (mayBeZero ? toll >= 0 : toll > 0);
    if (path.length === 0 || !isNext || !isToll) {
      const [start, end, cost] = [from, to, toll].map(describe);
      throw unexpected(
        `a border from ${start} to ${end} with toll ${cost}`,
        "the next step of a depth-first walk, as reconstructIsland gives",
      );
    }
    degrees[from]++;
    degrees[to] = 1;
    if (isNextInland) path.push(to);
  }
  return degrees;
}

function fewestBorders(country: number, { seaside, root }: Island): number {
  if (country <= seaside) return 1;
  return country === root || seaside === 2 ? 2 : 3;
}

function requireClusters(clusters: readonly number[], seaside: number): void {
  requireLength(clusters, seaside, "clusters");
  for (const cluster of Array.from(clusters)) {
    if (isWholeIn(cluster, 1, seaside)) continue;
    throw unexpected(
      `the cluster ${describe(cluster)}`,
      `a whole number from 1 to ${seaside}`,
    );
  }
}

function isWholeIn(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}
