/**
 * Follows an earlier table of clusters: finds each sample in it by name, and has
 * the clusters renumbered. A name may differ from its label in the ways that
 * island wrote it, and that a spreadsheet saved it.
 */

import { unguarded } from "../../formula_guard.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { harmless, listed, plural, quote } from "../../wording.ts";
import type { MethodOptions } from "../method_options.ts";
import { bearersOf, placesIn, plainStemOf, shortestForms } from "../relabel.ts";
import type { ClusterRule, Clusters } from "./clustering.ts";
import { renumbered } from "./renumbering.ts";

/** An earlier table of clusters. */
export interface PreviousClusters {
  /** By name, as `nameInTable` gives it: the sample's place in each column. */
  readonly places: ReadonlyMap<string, number>;
  /** One for each of this run's thresholds, in their order. */
  readonly columns: readonly Clusters[];
}

/** The clusters of this run. */
export interface PresentClusters extends ClusterRule {
  readonly columns: readonly Clusters[];
  /** The names of their samples. */
  readonly names: readonly string[];
  /** Those of the whole file, among which they stand in order. */
  readonly namesInFile: readonly string[];
}

const NO_PLACE = -1;

/** A name as it is compared: as CSV holds it, but with no apostrophe against formulas. */
export function nameInTable(name: string): string {
  if (/^[\w./-]*$/.test(name)) return name;
  return unguarded(name.replace(/[^\n]+/g, harmless)).trim().normalize();
}

/**
 * The clusters at each threshold under their previous numbers, with one note on
 * what has changed. Refuses a table that has none of their samples. O(n log n).
 */
export function followPrevious(
  { thresholds, columns, names, namesInFile }: PresentClusters,
  previous: PreviousClusters,
  options: MethodOptions,
  note: Note,
): Clusters[] {
  const placesOfAll = placesOf(namesInFile, previous, options);
  const places = placesIn(namesInFile, names).map((at) => placesOfAll[at]);
  const known = places.filter((place) => place !== NO_PLACE).length;
  if (known === 0) throw noSampleInCommon(names, previous);
  const news = [
    `since the previous clusters, ${plural(names.length - known, "sample")} ` +
    `came and ${previous.places.size - known} went.`,
  ];
  const followed = previous.columns.map((column, at) => {
    const earlier = {
      numbers: places.map((place) => column[place]),
      highest: column.reduce((a, b) => Math.max(a, b)),
    };
    const { clusters, changes } = renumbered(columns[at], earlier, names);
    news.push(`At ${thresholds[at]}, ${changes}.`);
    return clusters;
  });
  note(news.join("\n"));
  return followed;
}

/** By label: its sample's place in the previous table, or `NO_PLACE`. */
function placesOf(
  labels: readonly string[],
  previous: PreviousClusters,
  { shortLabels, plainLabels }: MethodOptions,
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
    if (free.length > 1) throw ambiguousName(name, free.map((k) => labels[k]));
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

function ambiguousName(name: string, labels: readonly string[]): InputError {
  return new InputError(
    `${option("previous")}: ${quote(name)} could be any of ` +
      `${listed(labels, 3, quote)}. Write its whole name there or, if it is ` +
      "none of them, delete its row.",
  );
}

function noSampleInCommon(
  [name]: readonly string[],
  { places }: PreviousClusters,
): InputError {
  const [earlier] = places.keys();
  return unexpected(
    `no sample in common with ${option("previous")}, which has names such as ` +
      quote(earlier),
    `some such as ${quote(name)}`,
  );
}
