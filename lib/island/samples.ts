/** Finds the samples that a user names, by their labels or by short forms of those. */

import { range } from "../arrays.ts";
import { InputError } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { splitList } from "../lists.ts";
import { option } from "../options.ts";
import { quote } from "../wording.ts";
import type { Outline } from "./matrix.ts";
import { bearersOf, shortestForms } from "./relabel.ts";

/** The samples' names: their labels or, if they have none, their numbers from 1. */
export function namesOf(
  { size, labels }: Pick<Outline, "size" | "labels">,
): readonly string[] {
  return labels ?? Array.from({ length: size }, (_, leaf) => String(leaf + 1));
}

/**
 * The leaves that `lists` name. Each list is one name, or several with commas
 * between. `source` is the option that gave them. Refuses an unknown name, and
 * suggests the most similar one.
 */
export function samplesNamed(
  lists: string | readonly string[],
  names: readonly string[],
  source: string,
): Set<number> {
  const labels = names.map((name) => name.normalize());
  const given = [lists].flat().map((list) => list.normalize());
  const bearers = bearersOf([...given, ...given.flatMap(splitList)], labels);

  function leafNamed(name: string): number | undefined {
    const leaves = bearers.get(name) ?? [];
    if (leaves.length === 1) return leaves[0];
    return leaves.find((leaf) => labels[leaf] === name);
  }

  // A name may itself hold a comma, so each list is first tried as one name.
  const wanted = given.flatMap((list) =>
    leafNamed(list) === undefined ? splitList(list) : list
  );
  return new Set(wanted.map((name) => {
    const leaf = leafNamed(name);
    if (leaf !== undefined) return leaf;
    const nearest = nearestTo(name, [...shortestForms(labels), ...labels]);
    // Only `exclude` sees every sample of the file.
    const among = source === "exclude" ? "no sample" : "no sample that is kept";
    throw new InputError(
      `${option(source)}: ${among} is named ${quote(name)}; ` +
        `the nearest is ${quote(nearest)}`,
    );
  }));
}

/** The first of the names with the least edit distance from `name`, ignoring case. */
function nearestTo(name: string, names: readonly string[]): string {
  const typed = name.slice(0, LIMITS.nameBytes).toLowerCase();
  let nearest = names[0];
  let fewest = Infinity;
  for (const other of names) {
    // Each character more or less takes an edit.
    if (Math.abs(other.length - typed.length) >= fewest) continue;
    const edits = editsBetween(typed, other.toLowerCase());
    if (edits < fewest) [nearest, fewest] = [other, edits];
  }
  return nearest;
}

/** Levenshtein's distance. */
function editsBetween(a: string, b: string): number {
  /** By j: the edits between the part of `a` so far and the first j of `b`. */
  let edits = range(0, b.length + 1);
  let next: Int32Array = new Int32Array(edits.length);
  for (let i = 0; i < a.length; i++) {
    next[0] = i + 1;
    for (let j = 0; j < b.length; j++) {
      const byChanging = edits[j] + (a[i] === b[j] ? 0 : 1);
      next[j + 1] = Math.min(byChanging, edits[j + 1] + 1, next[j] + 1);
    }
    [edits, next] = [next, edits];
  }
  return edits[b.length];
}
