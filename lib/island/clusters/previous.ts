/**
 * Gives clusters the numbers that they had in an earlier table, so that "cluster 7"
 * means the same from week to week. Who is in a cluster never changes here.
 *
 * First each sample is found in that table. Its name there may differ from its
 * label in the ways that island wrote it, and that a spreadsheet saved it.
 *
 * Then the numbers are passed on. An overlap is the samples that an earlier cluster
 * and a present one have in common. An earlier number can pass only through its
 * largest overlap. If several could pass to one cluster, the largest overlap wins:
 *
 *     earlier   1 1 1   2 2   3 3 3   -
 *     present   a a a   a a   b b c   d
 *     number    1 1 1   1 1   3 3 4   5
 *
 * Here 1 and 2 have merged, 3 has split, and the last sample is new. Ties go by
 * the lowest number and then by the first name, and so never by the order of rows.
 */

import { unguarded } from "../../formula_guard.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { harmless, listed, plural, quote } from "../../wording.ts";
import type { Settings } from "../method_options.ts";
import { bearersOf, placesIn, plainStemOf, shortestForms } from "../names.ts";
import type { Clusters } from "./linkage.ts";

/** An earlier table of clusters. */
export interface PreviousClusters {
  /** By name, as `nameInTable` gives it: the sample's place in each column. */
  readonly places: ReadonlyMap<string, number>;
  /** One for each of this run's thresholds, in their order. */
  readonly columns: readonly Clusters[];
}

const NO_PLACE = -1;
/** The news names this many clusters of each kind. */
const MOST_NEWS = 10;

/** A name as it is compared: as CSV holds it, but with no apostrophe against formulas. */
export function nameInTable(name: string): string {
  if (/^[\w./-]*$/.test(name)) return name;
  return unguarded(name.replace(/[^\n]+/g, harmless)).trim().normalize();
}

/**
 * The clusters at each threshold under their previous numbers, with one note on
 * what has changed. Their samples' `names` stand in order among `namesInFile`.
 * Refuses a table that has none of them. O(n log n).
 */
export function followPrevious(
  columns: readonly Clusters[],
  names: readonly string[],
  namesInFile: readonly string[],
  previous: PreviousClusters,
  settings: Settings,
  note: Note,
): Clusters[] {
  const placesOfAll = placesOf(namesInFile, previous, settings);
  const places = placesIn(namesInFile, names).map((at) => placesOfAll[at]);
  const known = places.filter((place) => place !== NO_PLACE).length;
  if (known === 0) {
    const [earlier] = previous.places.keys();
    const found = `no sample in common with ${option("previous")}, which ` +
      `has names such as ${quote(earlier)}`;
    throw unexpected(found, `some such as ${quote(names[0])}`);
  }
  const news = [
    `since the previous clusters, ${plural(names.length - known, "sample")} ` +
    `came and ${previous.places.size - known} went.`,
  ];
  const followed = previous.columns.map((column, at) => {
    const earlier = places.map((place) => column[place]);
    const { present, parts } = overlapsOf(columns[at], earlier, names);
    passNumbersOn(present, parts, column.reduce((a, b) => Math.max(a, b)));
    news.push(`At ${settings.thresholds[at]}, ${changesIn(present, parts)}.`);
    return columns[at].map((cluster) => present[cluster - 1].number);
  });
  note(news.join("\n"));
  return followed;
}

/** By label: its sample's place in the previous table, or `NO_PLACE`. */
function placesOf(
  labels: readonly string[],
  previous: PreviousClusters,
  { shortLabels, plainLabels }: Settings,
): number[] {
  const written = (): readonly string[] =>
    shortLabels ? shortestForms(labels) : labels;
  const names = labels.map(nameInTable);
  const exact = plainLabels ? lastingPlainNames(written()) : names;
  const places = exact.map((name) => previous.places.get(name) ?? NO_PLACE);

  /** The table's names that no sample has taken yet. */
  function namesLeft(): string[] {
    const isTaken = new Uint8Array(previous.places.size);
    for (const place of places) if (place !== NO_PLACE) isTaken[place] = 1;
    return [...previous.places.keys()].filter((_, place) => !isTaken[place]);
  }

  function give(name: string, samples: readonly number[] = []): void {
    const free = samples.filter((sample) => places[sample] === NO_PLACE);
    if (free.length > 1) {
      throw new InputError(
        `${option("previous")}: ${quote(name)} could be any of ` +
          `${listed(free, 3, (k) => quote(labels[k]))}. Write its whole name ` +
          "there or, if it is none of them, delete its row.",
      );
    }
    if (free.length === 1) {
      places[free[0]] = previous.places.get(name) as number;
    }
  }

  // A short name depends on the other samples of its week, so any form will do.
  if (shortLabels) {
    bearersOf(namesLeft(), names).forEach((samples, name) =>
      give(name, samples)
    );
  }
  // A spreadsheet saves the name 007 as 7.
  const numerals = namesLeft().filter((name) => Number.isFinite(Number(name)));
  if (numerals.length > 0) {
    const values = written().map(Number);
    const byValue = Map.groupBy(values.keys(), (sample) => values[sample]);
    for (const name of numerals) give(name, byValue.get(Number(name)));
  }
  return places;
}

/** Refuses plain names that need a number, since the order of the rows decides it. */
function lastingPlainNames(labels: readonly string[]): string[] {
  const taken = new Set<string>();
  return labels.map((label) => {
    const plain = plainStemOf(label);
    if (plain === undefined || taken.has(plain.toLowerCase())) {
      throw new InputError(
        `${option("plainLabels")} numbers ${quote(label)} by its row, so ` +
          `${option("previous")} cannot follow it. Rename that sample.`,
      );
    }
    taken.add(plain.toLowerCase());
    return plain;
  });
}

/** Some samples: how many, and the first of their names in code-unit order. */
interface Tally {
  readonly size: number;
  readonly firstName: string;
}

interface Overlap extends Tally {
  readonly earlier: number;
  readonly present: PresentCluster;
}

interface PresentCluster extends Tally {
  /** The numbers that its samples had. */
  readonly earlier: number[];
  /** How many of them had none. */
  newcomers: number;
  /** This is 0 until it has been given one. */
  number: number;
}

/**
 * The present clusters, which must come numbered from 1 with no gaps, in that order.
 * And for each earlier cluster its parts, which are its overlaps, the largest first.
 */
function overlapsOf(
  clusters: Clusters,
  numbers: readonly (number | undefined)[],
  names: readonly string[],
): { present: PresentCluster[]; parts: Overlap[][] } {
  const firstNameOf = (samples: readonly number[]): string =>
    names[samples.reduce((a, b) => names[b] < names[a] ? b : a)];
  const members: number[][] = [];
  clusters.forEach((one, sample) => (members[one - 1] ??= []).push(sample));
  const overlaps: Overlap[] = [];
  const present = members.map((samples) => {
    const cluster: PresentCluster = {
      size: samples.length,
      firstName: firstNameOf(samples),
      earlier: [],
      newcomers: samples.length,
      number: 0,
    };
    for (const [earlier, part] of Map.groupBy(samples, (k) => numbers[k])) {
      if (earlier === undefined) continue;
      cluster.earlier.push(earlier);
      cluster.newcomers -= part.length;
      const firstName = firstNameOf(part);
      overlaps.push({
        size: part.length,
        firstName,
        earlier,
        present: cluster,
      });
    }
    return cluster;
  });
  const parts = [...Map.groupBy(overlaps, ({ earlier }) => earlier).values()];
  return { present, parts: parts.map((some) => some.sort(largestFirst)) };
}

function largestFirst(a: Tally, b: Tally): number {
  return b.size - a.size || (a.firstName < b.firstName ? -1 : 1);
}

/** Gives each present cluster an earlier number if it can take one, or else one above the `highest`. */
function passNumbersOn(
  clusters: readonly PresentCluster[],
  parts: readonly Overlap[][],
  highest: number,
): void {
  const heirs = parts.flatMap((some) =>
    some.filter(({ size }) => size === some[0].size)
  );
  // The sort is stable, so the equal parts of a split stay in the order of their names.
  heirs.sort((a, b) => b.size - a.size || a.earlier - b.earlier);
  let lastPassed = 0;
  for (const { earlier, present } of heirs) {
    if (earlier === lastPassed || present.number !== 0) continue;
    present.number = lastPassed = earlier;
  }
  clusters.filter(({ number }) => number === 0).sort(largestFirst)
    .forEach((cluster, k) => cluster.number = highest + k + 1);
}

/** Such as "new: 9 (2 samples); grew: 4 (by 1)". The largest clusters come first. */
function changesIn(
  present: readonly PresentCluster[],
  parts: readonly Overlap[][],
): string {
  const inOrder = (numbers: number[]): string =>
    listed(numbers.sort((a, b) => a - b), MOST_NEWS);
  const those = (test: (one: PresentCluster) => boolean): PresentCluster[] =>
    present.filter(test).sort(largestFirst);
  const news = {
    new: those(({ newcomers, size }) => newcomers === size)
      .map(({ number, size }) => `${number} (${plural(size, "sample")})`),
    grew: those(({ newcomers, size }) => newcomers > 0 && newcomers < size)
      .map(({ number, newcomers }) => `${number} (by ${newcomers})`),
    merged: those(({ earlier }) => earlier.length > 1)
      .map(({ number, earlier }) => `${number} (from ${inOrder(earlier)})`),
    split: parts.filter((some) => some.length > 1)
      .sort(([a], [b]) => largestFirst(a, b)).map((some) => {
        const numbers = some.map(({ present }) => present.number);
        return `${some[0].earlier} (into ${inOrder(numbers)})`;
      }),
  };
  const changes = Object.entries(news).filter(([, items]) => items.length > 0)
    .map(([kind, items]) => `${kind}: ${listed(items, MOST_NEWS)}`);
  return changes.join("; ") || "no cluster is new, grew, merged or split";
}
