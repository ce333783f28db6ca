/**
 * The names of samples: finding those that a user gives, and changing those that
 * are written. A short label has lost its folders and its file ending, so
 * `runs/x.fa.gz` becomes `x`. A plain label has only characters that other programs
 * accept, so `a b` becomes `a_b`. Labels stay distinct.
 */

import { range } from "../arrays.ts";
import { InputError } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { splitList } from "../typed_text.ts";
import { type Note, option } from "../options.ts";
import { plural, quote, quoteWhole } from "../wording.ts";
import type { Outline } from "./matrix.ts";

const SEQUENCE_ENDINGS = new Set(
  "fa fas fasta fna faa ffn fsa fsa_nt mfa fq fastq gb gbk gbff gff gff3 embl seq"
    .split(" "),
);
const PACKED_ENDINGS = new Set("gz bgz bz2 xz zst zip".split(" "));
const SLASH = "/".charCodeAt(0);
const BACKSLASH = "\\".charCodeAt(0);
const PLAIN_LABEL = /^[\w.-]+$/;
/** Leaves room for the number that tells two plain labels apart. */
const LONGEST_PLAIN_STEM = LIMITS.nameBytes - 8;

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
  const edits = range(0, b.length + 1);
  for (let i = 0; i < a.length; i++) {
    let beforeBoth = edits[0]++;
    for (let j = 0; j < b.length; j++) {
      const byChanging = beforeBoth + (a[i] === b[j] ? 0 : 1);
      beforeBoth = edits[j + 1];
      edits[j + 1] = Math.min(byChanging, beforeBoth + 1, edits[j] + 1);
    }
  }
  return edits[b.length];
}

/**
 * By form: the places of the labels that can be shortened to it. The forms of
 * `a/x.fa` are `x`, `a/x`, `x.fa` and `a/x.fa`.
 */
export function bearersOf(
  forms: Iterable<string>,
  labels: readonly string[],
): Map<string, number[]> {
  const bearers = new Map<string, number[]>();
  let longest = 0;
  for (const form of forms) {
    bearers.set(form, []);
    longest = Math.max(longest, form.length);
  }
  for (const [at, label] of labels.entries()) {
    // Most paths have many folders, and few of those are ever needed.
    for (const form of formsOf(label, Infinity, longest)) {
      const places = bearers.get(form);
      if (places && places.at(-1) !== at) places.push(at);
    }
  }
  return bearers;
}

/**
 * The first `count` forms of a label, among those of at most `longest` characters.
 * They are its last part, its last two parts and so on: first without its
 * endings, and then with them.
 */
function formsOf(
  label: string,
  count: number,
  longest: number = Infinity,
): string[] {
  const forms: string[] = [];
  for (const path of [stemOf(label), label]) {
    const furthest = Math.max(0, path.length - longest);
    for (let start = path.length - 1; start >= furthest; start--) {
      if (start > 0 && !isSlash(path.charCodeAt(start - 1))) continue;
      if (forms.push(path.slice(start)) === count) return forms;
    }
  }
  return forms;
}

function stemOf(label: string): string {
  let end = label.length;
  while (isSlash(label.charCodeAt(end - 1))) end--;
  for (const endings of [PACKED_ENDINGS, SEQUENCE_ENDINGS]) {
    const dot = label.lastIndexOf(".", end - 1);
    const ending = label.slice(dot + 1, end).toLowerCase();
    if (dot >= 0 && endings.has(ending)) end = dot;
  }
  return label.slice(0, end);
}

function isSlash(code: number): boolean {
  return code === SLASH || code === BACKSLASH;
}

/** Each label's first form that no other label has, or else all of it. */
export function shortestForms(labels: readonly string[]): string[] {
  const shortest = [...labels];
  let unsettled = [...labels.keys()];
  // One form settles most labels, and two those that are all `contigs.fa`.
  for (const count of [1, 2, Infinity]) {
    if (unsettled.length === 0) break;
    const forms = unsettled.map((at) => formsOf(labels[at], count));
    const bearers = bearersOf(forms.flat(), labels);
    unsettled = unsettled.filter((at, k) => {
      const own = forms[k].find((form) => bearers.get(form)?.length === 1);
      if (own !== undefined) shortest[at] = own;
      return own === undefined;
    });
  }
  return shortest;
}

/** Where each of the labels stands among `all`, which must hold them in that order. */
export function placesIn(
  all: readonly string[],
  labels: readonly string[],
): number[] {
  let at = 0;
  return labels.map((label) => at = all.indexOf(label, at));
}

/**
 * The labels are compared with `all` those of the file, so that a sample has the
 * same short name whichever others are left out.
 */
export function shortLabels(
  labels: readonly string[],
  all: readonly string[],
  note: Note,
): string[] {
  const shortest = shortestForms(all);
  const short = placesIn(all, labels).map((at) => shortest[at]);
  const longer = short.filter((form, leaf) =>
    form !== formsOf(labels[leaf], 1)[0]
  );
  if (longer.length > 0) {
    note(
      `kept a folder or an ending in ${plural(longer.length, "name")} that ` +
        `would else be another's, such as ${quote(longer[0])}`,
    );
  }
  return short;
}

/**
 * The labels in letters, digits and `_.-`, with a note on each change. They
 * differ in more than letter case, which some readers of trees ignore.
 */
export function plainLabels(labels: readonly string[], note: Note): string[] {
  /** By name in lower case: the leaf that has it. Those already plain choose first. */
  const owners = new Map<string, number>();
  for (const [leaf, label] of labels.entries()) {
    const name = label.toLowerCase();
    if (PLAIN_LABEL.test(label) && !owners.has(name)) owners.set(name, leaf);
  }
  const lastNumbers = new Map<string, number>();
  return labels.map((label, leaf) => {
    if (owners.get(label.toLowerCase()) === leaf) return label;
    const stem = plainStemOf(label) ?? `sample_${leaf + 1}`;
    let plain = stem;
    let number = lastNumbers.get(stem.toLowerCase()) ?? 1;
    while (owners.has(plain.toLowerCase())) plain = `${stem}_${++number}`;
    lastNumbers.set(stem.toLowerCase(), number);
    owners.set(plain.toLowerCase(), leaf);
    note(`wrote ${quoteWhole(label)} as ${plain}`);
    return plain;
  });
}

/** "Thé (vert)" gives `The_vert`. A label with no Latin letter or digit may give nothing. */
export function plainStemOf(label: string): string | undefined {
  const unaccented = label.normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented.match(/[\w.-]+/g)?.join("_").slice(0, LONGEST_PLAIN_STEM);
}
