/** Finds the samples that a user names, and gives them names that any tool reads. */

import { range } from "../arrays.ts";
import { InputError } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { splitList } from "../lists.ts";
import { type Note, option } from "../options.ts";
import { quote, visible } from "../wording.ts";

/** The labels, or without any the numbers from 1. */
export function namesOf(
  size: number,
  labels?: readonly string[],
): readonly string[] {
  return labels ?? Array.from({ length: size }, (_, leaf) => String(leaf + 1));
}

/**
 * The leaves in `lists`, each of which is a name, or several with commas
 * between. Refuses an unknown name, with the nearest. O(n).
 */
export function samplesNamed(
  lists: string | readonly string[],
  names: readonly string[],
  source: string,
): Set<number> {
  const leaves = new Map(names.map((name, leaf) => [name.normalize(), leaf]));
  const wanted = [lists].flat().flatMap((list) =>
    leaves.has(list.normalize()) ? list : splitList(list)
  );
  return new Set(wanted.map((name) => {
    const leaf = leaves.get(name.normalize());
    if (leaf !== undefined) return leaf;
    const typed = name.slice(0, LIMITS.nameBytes).toLowerCase();
    const edits = names.map((other) =>
      editsBetween(typed, other.toLowerCase())
    );
    const nearest = names[
      edits.indexOf(edits.reduce((a, b) => Math.min(a, b)))
    ];
    throw new InputError(
      `${option(source)}: no sample is named ${quote(name)}; the nearest is ${
        quote(nearest)
      }`,
    );
  }));
}

/** The labels in letters, digits and `_.-`, still distinct, with a note on each change. O(n). */
export function plainLabels(labels: readonly string[], note: Note): string[] {
  const isPlain = (label: string): boolean => /^[\w.-]+$/.test(label);
  const taken = new Set(labels.filter(isPlain));
  const copies = new Map<string, number>();
  return labels.map((label, leaf) => {
    if (isPlain(label)) return label;
    const words = label.normalize("NFKD").replace(/\p{M}/gu, "").match(
      /[\w.-]+/g,
    );
    const stem = words?.join("_").slice(0, LIMITS.nameBytes - 8) ??
      `sample_${leaf + 1}`;
    let plain = stem;
    while (taken.has(plain)) {
      plain = `${stem}_${
        copies.set(stem, (copies.get(stem) ?? 1) + 1).get(stem)
      }`;
    }
    taken.add(plain);
    note(`wrote "${visible(label)}" as ${plain}`);
    return plain;
  });
}

/** Levenshtein's distance. */
function editsBetween(a: string, b: string): number {
  const row = range(0, b.length + 1);
  for (let i = 0; i < a.length; i++) {
    for (let j = 0, diagonal = row[0]++; j < b.length; j++) {
      const changed = diagonal + +(a[i] !== b[j]);
      diagonal = row[j + 1];
      row[j + 1] = Math.min(changed, diagonal + 1, row[j] + 1);
    }
  }
  return row[b.length];
}
