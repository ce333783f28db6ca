/**
 * Changes labels in two ways. A short label has lost its folders and its file
 * ending, so `runs/x.fa.gz` becomes `x`. The `plainLabels` option leaves only
 * characters that other programs accept, so `a b` becomes `a_b`. Labels stay
 * distinct.
 */

import { LIMITS } from "../limits.ts";
import type { Note } from "../options.ts";
import { plural, quote, visible } from "../wording.ts";

const SEQUENCE_ENDING =
  /\.(fa|fas|fasta|fna|faa|ffn|fsa|fsa_nt|mfa|fq|fastq|gb|gbk|gbff|gff3?|embl|seq)$/i;
const PACKED_ENDING = /\.(gz|bgz|bz2|xz|zst|zip)$/i;
const PLAIN_LABEL = /^[\w.-]+$/;
/** Leaves room for the number that tells two plain labels apart. */
const LONGEST_PLAIN_STEM = LIMITS.nameBytes - 8;

/**
 * The labels as the options want them. `inFile` holds all the file's labels, if
 * it has any, and `labels` must then be among them. O(n).
 */
export function relabelled(
  labels: readonly string[],
  inFile: readonly string[] | undefined,
  options: { readonly shortLabels?: boolean; readonly plainLabels?: boolean },
  note: Note,
): readonly string[] {
  const short = options.shortLabels && inFile
    ? shortLabels(labels, inFile, note)
    : labels;
  return options.plainLabels ? plainLabels(short, note) : short;
}

/**
 * By label: its short forms that are no other label's, shortest first. Those of
 * `a/x.fa` are `x`, `a/x`, `x.fa` and `a/x.fa`; beside `b/x.fa`, only the
 * second and the fourth. O(n).
 */
export function shortFormsOf(labels: readonly string[]): string[][] {
  const forms = labels.map(formsOf);
  const uses = Map.groupBy(forms.flat(), (form) => form);
  return forms.map((list) =>
    list.filter((form) => uses.get(form)?.length === 1)
  );
}

function formsOf(label: string): string[] {
  const stem = label.replace(/[/\\]+$/, "")
    .replace(PACKED_ENDING, "").replace(SEQUENCE_ENDING, "");
  return [...new Set([...tailsOf(stem), ...tailsOf(label)])];
}

/** A path's last part, its last two parts, and so on up to all of it. */
function tailsOf(path: string): string[] {
  const starts = Array.from(path.matchAll(/[/\\]/g), ({ index }) => index + 1);
  return [0, ...starts].reverse()
    .map((start) => path.slice(start))
    .filter((tail) => tail !== "");
}

/**
 * Each label's shortest form that no other label has. It is compared with `all`
 * the file's labels, so that a sample has the same short name whichever others
 * are left out. O(all).
 */
function shortLabels(
  labels: readonly string[],
  all: readonly string[],
  note: Note,
): string[] {
  const forms = shortFormsOf(all);
  const shortest = new Map(all.map((label, at) => [label, forms[at][0]]));
  const short = labels.map((label) => shortest.get(label) ?? label);
  const longer = short.filter((label, at) => label !== formsOf(labels[at])[0]);
  if (longer.length > 0) {
    note(
      `kept a folder or an ending in ${plural(longer.length, "name")} that ` +
        `would else be another's, such as ${quote(longer[0])}`,
    );
  }
  return short;
}

/** The labels in letters, digits and `_.-`, with a note on each change. O(n). */
function plainLabels(labels: readonly string[], note: Note): string[] {
  const taken = new Set(labels.filter((label) => PLAIN_LABEL.test(label)));
  const lastNumbers = new Map<string, number>();
  return labels.map((label, leaf) => {
    if (PLAIN_LABEL.test(label)) return label;
    const stem = plainStemOf(label) ?? `sample_${leaf + 1}`;
    let plain = stem;
    let number = lastNumbers.get(stem) ?? 1;
    while (taken.has(plain)) plain = `${stem}_${++number}`;
    lastNumbers.set(stem, number);
    taken.add(plain);
    note(`wrote "${visible(label)}" as ${plain}`);
    return plain;
  });
}

/** "Thé (vert)" gives `The_vert`. A label with no Latin letter or digit may give nothing. */
function plainStemOf(label: string): string | undefined {
  const unaccented = label.normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented.match(/[\w.-]+/g)?.join("_").slice(0, LONGEST_PLAIN_STEM);
}
