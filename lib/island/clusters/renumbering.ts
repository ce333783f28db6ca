/**
 * Gives clusters the numbers that they had in an earlier run, so that "cluster 7"
 * means the same from week to week. Who is in a cluster never changes here.
 *
 * A share is the samples that an earlier cluster and a present one have in common.
 * An earlier number can pass only through its largest share, and a present cluster
 * takes the number of the largest such share that it has:
 *
 *     earlier   1 1 1   2 2   3 3 3   -
 *     present   a a a   a a   b b c   d
 *     number    1 1 1   1 1   3 3 4   5
 *
 * Here 1 and 2 have merged, 3 has split, and the last sample is new. Ties go by
 * the lowest number and then by the first name, and so never by the order of rows.
 */

import { listed, plural } from "../../wording.ts";
import type { Clusters } from "./clustering.ts";

/** The earlier numbers at one threshold. */
export interface EarlierNumbers {
  /** By sample. One that is new has none. */
  readonly numbers: readonly (number | undefined)[];
  /** The highest of all, those of samples that have gone included. */
  readonly highest: number;
}

/** Some samples: how many, and the first of their names in code-unit order. */
interface Tally {
  size: number;
  firstName: string;
}

interface Share extends Tally {
  readonly earlier: number;
  readonly present: PresentCluster;
}

interface PresentCluster extends Tally {
  readonly shares: Share[];
  /** How many of its samples are in no share. */
  newcomers: number;
  /** This is 0 until it has been given one. */
  number: number;
}

/** The news names this many clusters of each kind. */
const MOST_NEWS = 10;

/**
 * The clusters under their earlier numbers, and the changes in words. They must
 * come numbered from 1 with no gaps. O(n log n).
 */
export function renumbered(
  clusters: Clusters,
  { numbers, highest }: EarlierNumbers,
  names: readonly string[],
): { clusters: Clusters; changes: string } {
  const { present, shares } = overlapOf(clusters, numbers, names);
  passNumbersOn(shares);
  present.filter(({ number }) => number === 0).sort(largestFirst)
    .forEach((cluster, k) => cluster.number = highest + k + 1);
  return {
    clusters: clusters.map((cluster) => present[cluster - 1].number),
    changes: changesIn(present, shares),
  };
}

/** The present clusters in the order of their numbers, and each earlier number's shares. */
function overlapOf(
  clusters: Clusters,
  numbers: EarlierNumbers["numbers"],
  names: readonly string[],
): { present: PresentCluster[]; shares: Share[][] } {
  const count = clusters.reduce((a, b) => Math.max(a, b));
  const members = Array.from({ length: count }, (): number[] => []);
  clusters.forEach((cluster, sample) => members[cluster - 1].push(sample));
  const shares = new Map<number, Share[]>();
  const present = members.map((samples) => {
    const cluster: PresentCluster = {
      size: 0,
      firstName: names[samples[0]],
      shares: [],
      newcomers: 0,
      number: 0,
    };
    for (const sample of samples) {
      const name = names[sample];
      const earlier = numbers[sample];
      addTo(cluster, name);
      if (earlier === undefined) {
        cluster.newcomers++;
        continue;
      }
      let parts = shares.get(earlier);
      if (parts === undefined) shares.set(earlier, parts = []);
      // The clusters come one at a time, so this one's share can only be the last.
      if (parts.at(-1)?.present !== cluster) {
        const share = { size: 0, firstName: name, earlier, present: cluster };
        parts.push(share);
        cluster.shares.push(share);
      }
      addTo(parts[parts.length - 1], name);
    }
    return cluster;
  });
  return { present, shares: [...shares.values()] };
}

function addTo(tally: Tally, name: string): void {
  tally.size++;
  if (name < tally.firstName) tally.firstName = name;
}

function largestFirst(a: Tally, b: Tally): number {
  return b.size - a.size || (a.firstName < b.firstName ? -1 : 1);
}

/** Sorts each earlier number's shares, and gives it to a present cluster if one can take it. */
function passNumbersOn(shares: readonly Share[][]): void {
  const heirs: Share[] = [];
  for (const parts of shares) {
    const [largest] = parts.sort(largestFirst);
    for (const part of parts) if (part.size === largest.size) heirs.push(part);
  }
  // The sort is stable, so the equal parts of a split stay in the order of their names.
  heirs.sort((a, b) => b.size - a.size || a.earlier - b.earlier);
  let lastPassed = 0;
  for (const { earlier, present } of heirs) {
    if (earlier === lastPassed || present.number !== 0) continue;
    present.number = lastPassed = earlier;
  }
}

/** Such as "new: 9 (2 samples); grew: 4 (by 1)". The largest clusters come first. */
function changesIn(
  present: readonly PresentCluster[],
  shares: readonly Share[][],
): string {
  const fresh = present.filter(({ shares }) => shares.length === 0);
  const grown = present.filter(({ size, newcomers }) =>
    newcomers > 0 && newcomers < size
  );
  const merged = present.filter(({ shares }) => shares.length > 1);
  const splits = shares.filter((parts) => parts.length > 1)
    .sort(([a], [b]) => largestFirst(a, b));
  const changes = [
    ...news(
      "new",
      fresh.sort(largestFirst),
      ({ number, size }) => `${number} (${plural(size, "sample")})`,
    ),
    ...news(
      "grew",
      grown.sort(largestFirst),
      ({ number, newcomers }) => `${number} (by ${newcomers})`,
    ),
    ...news(
      "merged",
      merged.sort(largestFirst),
      ({ number, shares }) =>
        `${number} (from ${numbersIn(shares.map(({ earlier }) => earlier))})`,
    ),
    ...news(
      "split",
      splits,
      (parts) =>
        `${parts[0].earlier} (into ${
          numbersIn(parts.map(({ present }) => present.number))
        })`,
    ),
  ];
  return changes.join("; ") || "no cluster is new, grew, merged or split";
}

function news<Item>(
  kind: string,
  items: readonly Item[],
  show: (item: Item) => string,
): string[] {
  if (items.length === 0) return [];
  const shown = listed([...items.keys()], MOST_NEWS, (at) => show(items[at]));
  return [`${kind}: ${shown}`];
}

function numbersIn(numbers: number[]): string {
  return listed(numbers.sort((a, b) => a - b), MOST_NEWS);
}
