/** Turns the flags of island into options, and refuses those that cannot apply. */

import { OptionError } from "../input_error.ts";
import { HALVES } from "../island/matrix.ts";
import {
  type IslandMethod,
  type MethodOptions,
  METHODS,
} from "../island/method.ts";
import {
  FIGURES,
  FORMATS,
  type IslandFormat,
  ROOTLESS_FORMATS,
} from "../island/write/format.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { LAYOUT_WORDS, parseLayout } from "../read/matrix/layout/layout.ts";
import { TEXT_FORMATS } from "../read/matrix/text.ts";
import { type Flags, wrongValue } from "./flags.ts";
import { type MatrixForm, TABLE_FORMATS } from "./island_reading.ts";

/** What the flags ask for. */
export interface IslandRequest extends MatrixForm {
  readonly options: MethodOptions;
  readonly format?: IslandFormat;
}

const ROOT_FLAGS = ["outgroup", "midpoint", "binary"];

/** Refuses a bad value, and flags that have no meaning together. */
export function requestOf(flags: Flags): IslandRequest {
  const format = flags.choice("format", FORMATS);
  const method = flags.choice("method", METHODS);
  const input = flags.choice("input", [...TEXT_FORMATS, ...TABLE_FORMATS]);
  const words = flags.text("layout");
  const layout = words === undefined ? undefined : parseLayout(words);
  if (words !== undefined && !layout) {
    throw wrongValue("layout", words, LAYOUT_WORDS);
  }
  flags.exclude("layout", ["column", "name"]);
  flags.exclude("outgroup", ["midpoint"]);
  if (flags.has("strict")) requireStrict(flags, method, input);
  requireFit(flags, format, method);
  const isDrop = flags.text("missing")?.toLowerCase() === "drop";
  const options: MethodOptions = {
    method,
    tolerance: flags.number("tolerance"),
    similarity: boundedNumber(flags, "similarity"),
    missing: isDrop ? "drop" : boundedNumber(flags, "missing"),
    absent: flags.texts("absent"),
    halves: flags.choice("halves", HALVES),
    exclude: flags.texts("exclude"),
    outgroup: flags.texts("outgroup"),
    // A figure has a root in any case, and `binary` would choose an arbitrary one.
    midpoint: flags.has("midpoint") ||
      (flags.has("binary") && method !== "upgma" &&
        FIGURES.some((one) => one === format)),
    binary: flags.has("binary"),
    plainLabels: flags.has("plain-labels"),
    clusters: flags.number("clusters"),
  };
  return {
    options,
    format,
    input: flags.has("strict") ? "contest" : input,
    layout,
    column: flags.text("column"),
    name: flags.text("name"),
  };
}

function requireStrict(
  flags: Flags,
  method: string = "exact",
  input: string = "contest",
): void {
  flags.exclude("strict", [
    ..."tolerance sheet layout column name skip separator".split(" "),
    ..."similarity missing absent halves exclude clusters".split(" "),
    ...ROOT_FLAGS,
  ]);
  if (method !== "exact") {
    throw wrongValue("method", method, "exact under --strict");
  }
  if (input !== "contest") {
    throw wrongValue("input", input, "contest under --strict");
  }
}

/** Refuses what the output would have no place for. */
function requireFit(
  flags: Flags,
  format?: IslandFormat,
  method?: IslandMethod,
): void {
  const root = method === "upgma"
    ? "method upgma"
    : ROOT_FLAGS.find((name) => flags.has(name));
  if (root && format && ROOTLESS_FORMATS.includes(format)) {
    throw new OptionError(
      `--${root} gives a rooted tree, which --format ${format} cannot hold`,
    );
  }
  if (
    flags.has("plain-labels") && (format === "text" || format === "rosalind")
  ) {
    throw new OptionError(
      `--format ${format} has no labels for --plain-labels`,
    );
  }
  if (
    !flags.has("clusters") || format === "json" ||
    FIGURES.some((one) => one === format)
  ) return;
  const other = ["format", "method", "tolerance", ...ROOT_FLAGS].find((name) =>
    flags.has(name)
  );
  if (!other) return;
  throw new OptionError(
    `--clusters prints a table, and has no use for --${other}; with --format phylogram, cladogram or json it marks a tree`,
  );
}

function boundedNumber(flags: Flags, name: string): number | undefined {
  const value = flags.number(name);
  if (value === undefined || value < TOO_LARGE) return value;
  throw wrongValue(
    name,
    flags.text(name) ?? "",
    `a number below 1e${LIMITS.digits}`,
  );
}
