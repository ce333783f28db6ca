/**
 * Checks an island that a caller passes, which may have been built by hand. The
 * writers rely on its borders being a depth-first walk. That starts at the first
 * inland country and goes to country 1. Each later border leaves a country on the
 * path so far, and enters a new seaside country or the next inland one. With four
 * seaside countries, one such walk is 5-1, 5-6, 6-2, 6-4, 5-3.
 */
import { type InputError, unexpected } from "../input_error.ts";
import type { Border, Island } from "../island/island.ts";
import { LIMITS } from "../limits.ts";
import { describe } from "../wording.ts";
import {
  checkedLabels,
  isWholeIn,
  requireLength,
  requireSize,
} from "./validate.ts";

/** Refuses whatever the writers could not take for an island. O(n). */
export function requireIsland(island: Island): void {
  if (!Array.isArray(island?.borders)) {
    throw unexpected(describe(island), "an island");
  }
  const { seaside, labels, borders, root, clusters } = island;
  requireSize(seaside, [1, LIMITS.countries]);
  checkedLabels(labels, seaside);
  if (clusters !== undefined) requireClusters(clusters, seaside);
  for (const one of island.clustersByThreshold ?? []) {
    requireClusters(one, seaside);
  }
  requireProvenance(island);
  if (isClustersAlone(island)) return;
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

/** Whether it has clusters and no tree. */
export function isClustersAlone(island: Island): boolean {
  return island.borders.length === 0 && island.seaside > 1 &&
    (island.clusters ?? island.clustersByThreshold) !== undefined;
}

/** Follows the walk, and gives each country's number of borders. Refuses a wrong step. */
function checkedDegrees({ seaside, borders, root }: Island): number[] {
  /** By country. It grows by one as the walk meets each new inland country. */
  const degrees = new Array<number>(seaside + 2).fill(0);
  /** The inland countries from the first to where the walk stands. */
  const path = [seaside + 1];
  let nextInland = seaside + 2;
  for (const [index, border] of borders.entries()) {
    const { from, to, toll } = border ?? {};
    while (path.length > 0 && path.at(-1) !== from) path.pop();
    if (path.length === 0) throw wrongStep(border);
    if (index === 0 && to !== 1) throw wrongStep(border);
    if (!(Number.isFinite(toll) && toll >= 0)) throw wrongStep(border);
    if (to === nextInland) {
      // Only a rooted tree may have an inner edge of length 0.
      if (toll === 0 && root === undefined) throw wrongStep(border);
      path.push(nextInland++);
    } else if (!isWholeIn(to, 1, seaside) || degrees[to] > 0) {
      throw wrongStep(border);
    }
    degrees[from]++;
    degrees[to] = 1;
  }
  return degrees;
}

function wrongStep(border?: Border): InputError {
  const [from, to, toll] = [border?.from, border?.to, border?.toll].map(
    describe,
  );
  return unexpected(
    `a border from ${from} to ${to} with toll ${toll}`,
    "the next step of a depth-first walk, as reconstructIsland gives",
  );
}

function fewestBorders(country: number, { seaside, root }: Island): number {
  if (country <= seaside) return 1;
  // A root may lie on an edge, and so does the one inland country between two leaves.
  return country === root || seaside === 2 ? 2 : 3;
}

function requireClusters(clusters: readonly number[], seaside: number): void {
  requireLength(clusters, seaside, "clusters");
  for (const cluster of Array.from(clusters)) {
    if (isWholeIn(cluster, 1, Infinity)) continue;
    throw unexpected(
      `the cluster ${describe(cluster)}`,
      "a whole number from 1 up",
    );
  }
}

/** A figure works with these parts. It only prints the others, as text. */
function requireProvenance({ seaside, provenance = {} }: Island): void {
  const { outgroup = [], around = 1, thresholds = [], filled } = provenance ??
    {};
  const isCountry = (one: number): boolean => isWholeIn(one, 1, seaside);
  // JSON has null for Infinity.
  const isThreshold = (one: unknown): boolean =>
    one === null || typeof one === "number";
  const isValid = provenance !== null && filled !== null && isCountry(around) &&
    Array.isArray(outgroup) && outgroup.every(isCountry) &&
    Array.isArray(thresholds) && thresholds.every(isThreshold);
  if (isValid) return;
  throw unexpected("a faulty provenance", "one as reconstructIsland gives");
}
