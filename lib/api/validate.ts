/** Checks what a library caller passes, whose types may be a mere promise. */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { describe, grouped } from "../wording.ts";
import type { Island } from "../island/island.ts";
import { Labels } from "../island/labels.ts";
import type { Sizes } from "../island/matrix.ts";

/** Refuses a number of samples outside the limits. */
export function requireSize(size: number, [least, most]: Sizes): void {
  if (Number.isInteger(size) && size >= least && size <= most) return;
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

/** Refuses borders that are not a depth-first walk of a tree. O(n). */
export function requireWalk(island: Island): void {
  if (!Array.isArray(island?.borders)) {
    throw unexpected(describe(island), "an island");
  }
  const { seaside, labels, borders, root, clusters } = island;
  requireSize(seaside, [1, LIMITS.countries]);
  checkedLabels(labels, seaside);
  if (clusters !== undefined) requireClusters(clusters, seaside);
  if (seaside === 1 && borders.length === 0 && root === undefined) return;
  const reached = new Set<number>();
  const path = [seaside + 1];
  const degrees = [0];
  for (const [index, border] of borders.entries()) {
    const { from, to, toll } = border ?? {};
    while (path.length > 0 && path.at(-1) !== from) path.pop();
    const isInland = to === seaside + degrees.length + 1 &&
      (toll > 0 || root !== undefined);
    const isSeaside = Number.isInteger(to) && to >= 1 && to <= seaside &&
      !reached.has(to);
    const isNext = path.length > 0 &&
      (index === 0 ? to === 1 : isInland || isSeaside);
    if (!(isNext && Number.isFinite(toll) && toll >= 0)) {
      const [start, end, cost] = [from, to, toll].map(describe);
      throw unexpected(
        `a border from ${start} to ${end} with toll ${cost}`,
        "the next step of a depth-first walk, as reconstructIsland gives",
      );
    }
    degrees[from - seaside - 1]++;
    if (isInland) {
      path.push(to);
      degrees.push(1);
    } else reached.add(to);
  }
  if (
    reached.size < seaside ||
    degrees.some((degree, at) =>
      degree < (seaside === 2 || seaside + at + 1 === root ? 2 : 3)
    )
  ) {
    const wanted =
      "one for each seaside country, and three or more for each inland one";
    throw unexpected("too few borders", wanted);
  }
  if (
    root !== undefined &&
    !(Number.isInteger(root) && root > seaside &&
      root <= seaside + degrees.length)
  ) {
    throw unexpected(`the root ${describe(root)}`, "an inland country");
  }
}

function requireClusters(clusters: readonly number[], seaside: number): void {
  requireLength(clusters, seaside, "clusters");
  for (const cluster of Array.from(clusters)) {
    if (Number.isInteger(cluster) && cluster >= 1 && cluster <= seaside) {
      continue;
    }
    throw unexpected(
      `the cluster ${describe(cluster)}`,
      `a whole number from 1 to ${seaside}`,
    );
  }
}
