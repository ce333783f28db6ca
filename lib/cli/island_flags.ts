/**
 * Turns the flags of island into options. `settingsOf` judges those, as it
 * does for the library. What is refused here concerns the command alone: flags
 * that the output would have no place for, and those that `--strict` rules out.
 */

import { OptionError, wrongOption } from "../input_error.ts";
import { type Settings, settingsOf } from "../island/method_options.ts";
import {
  FIGURES,
  FORMATS,
  type IslandFormat,
  requireOneThreshold,
  ROOTLESS_FORMATS,
} from "../island/write/format.ts";
import {
  checkedForm,
  type MatrixForm,
  TABLE_FORMATS,
} from "../read/matrix/form.ts";
import { TEXT_FORMATS } from "../read/matrix/text.ts";
import { quote } from "../wording.ts";
import type { Flags } from "./flags.ts";

/** What the flags ask for. */
export interface IslandRequest {
  readonly form: MatrixForm;
  readonly settings: Settings;
  readonly format?: IslandFormat;
}

const ROOT_FLAGS = ["outgroup", "midpoint", "binary"];
const LABEL_FLAGS = ["short-labels", "plain-labels"];
/** Clusters alone have no use for these. */
const TREE_FLAGS = ["method", "tolerance", ...ROOT_FLAGS];
/** A test of the contest has no use for these, so `--strict` rules them out. */
const NON_CONTEST_FLAGS = [
  "tolerance",
  "sheet",
  "layout",
  "column",
  "name",
  "skip",
  "separator",
  "similarity",
  "missing",
  "absent",
  "halves",
  "exclude",
  "clusters",
  ...ROOT_FLAGS,
];

/** Refuses a bad value, and flags that have no meaning together. */
export function requestOf(flags: Flags): IslandRequest {
  const format = flags.choice("format", FORMATS);
  const given = settingsFrom(flags);
  const settings = { ...given, tree: useOfTree(given, format) };
  if (flags.has("strict")) requireContestFlags(flags, settings);
  const form = formOf(flags);
  if (format) requireFormatHolds(format, flags, settings);
  requireFigureForSvg(flags.text("output") ?? "", format);
  if (settings.tree === "unused") refuseTreeFlags(flags, settings);
  if (flags.has("previous") && !flags.has("clusters")) {
    throw new OptionError("--previous needs --clusters");
  }
  return { form, settings, format };
}

/**
 * `--clusters` prints a table, unless they serve a tree: `--around` gives the tree
 * of one, and a figure shows them all. JSON holds what the library would give.
 */
function useOfTree(
  { clusters, around, tree }: Settings,
  format?: IslandFormat,
): Settings["tree"] {
  if (clusters === undefined || around !== undefined || format === "json") {
    return tree;
  }
  return format && FIGURES.includes(format) ? "needed" : "unused";
}

function formOf(flags: Flags): MatrixForm {
  flags.exclude("layout", ["column"]);
  const given = {
    input: flags.has("strict") ? "contest" : flags.text("input")?.toLowerCase(),
    layout: flags.text("layout"),
    column: flags.text("column"),
    name: flags.text("name"),
  };
  return checkedForm(given, [...TEXT_FORMATS, ...TABLE_FORMATS]);
}

function settingsFrom(flags: Flags): Settings {
  const word = (name: string): string | undefined =>
    flags.text(name)?.toLowerCase();
  return settingsOf({
    method: word("method"),
    tolerance: flags.number("tolerance"),
    similarity: word("similarity") === "none"
      ? "none"
      : flags.number("similarity"),
    missing: word("missing") === "drop" ? "drop" : flags.number("missing"),
    absent: flags.texts("absent"),
    halves: word("halves"),
    exclude: flags.texts("exclude"),
    outgroup: flags.texts("outgroup"),
    midpoint: flags.has("midpoint"),
    binary: flags.has("binary"),
    shortLabels: flags.has("short-labels"),
    plainLabels: flags.has("plain-labels"),
    clusters: flags.numbers("clusters"),
    linkage: word("linkage"),
    around: flags.text("around"),
  });
}

/** Refuses whatever `--strict` rules out. */
function requireContestFlags(
  flags: Flags,
  { method = "exact" }: Settings,
): void {
  flags.exclude("strict", NON_CONTEST_FLAGS);
  if (method !== "exact") {
    throw wrongOption("method", quote(method), "exact under --strict");
  }
  const input = flags.text("input") ?? "contest";
  if (input.toLowerCase() !== "contest") {
    throw wrongOption("input", quote(input), "contest under --strict");
  }
}

/** Refuses a root, labels or thresholds that the format cannot hold. */
function requireFormatHolds(
  format: IslandFormat,
  flags: Flags,
  { method, thresholds }: Settings,
): void {
  // The first flag that gives the tree a root, without its dashes.
  const root = method === "upgma" ? "method upgma" : flags.firstOf(ROOT_FLAGS);
  if (root && ROOTLESS_FORMATS.includes(format)) {
    throw new OptionError(
      `--${root} gives a rooted tree, which --format ${format} cannot hold`,
    );
  }
  const labels = flags.firstOf(LABEL_FLAGS);
  if (labels && (format === "text" || format === "rosalind")) {
    throw new OptionError(`--format ${format} has no labels for --${labels}`);
  }
  requireOneThreshold(format, thresholds.length);
}

function requireFigureForSvg(path: string, format?: IslandFormat): void {
  if (format !== undefined || !/\.svg$/i.test(path)) return;
  throw new OptionError("--output names a figure: give --format phylogram");
}

function refuseTreeFlags(flags: Flags, { method }: Settings): void {
  const other = flags.firstOf(["format", ...TREE_FLAGS]);
  if (other === undefined) return;
  const instead = method === "upgma"
    ? ". For the table of a UPGMA tree, give --linkage average and no method"
    : "";
  throw new OptionError(
    `--clusters prints a table, and has no use for --${other}; with ` +
      `--format phylogram, cladogram or json it marks a tree${instead}`,
  );
}
