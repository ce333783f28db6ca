/** Turns the flags of rivals into a query, and says what a user may not expect. */
import { OptionError } from "../input_error.ts";
import { fold } from "../fold.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import type { Weights } from "../rivals/gaps.ts";
import { DEFAULT_RULE, type Margin } from "../rivals/rule.ts";
import type { MatchQuery } from "../rivals/select/matching.ts";
import { plural } from "../wording.ts";
import { type Flags, numberIn, wrongValue } from "./flags.ts";

/** A query as the command line gives it. */
export interface FlagQuery extends MatchQuery {
  readonly margin?: readonly Margin[];
  readonly nearest?: number;
  readonly format?: typeof FORMATS[number];
  /** Whether one partner each is wanted. */
  readonly isMatching: boolean;
}

/** Each asks for a matching. */
export const MATCH_FLAGS: readonly string[] = [
  "match",
  "unmatched",
  "optimal",
  "everyone",
];
const FORMATS = ["text", "csv", "jsonl", "sheet"] as const;

/** Refuses a bad value, and flags that have no meaning together. */
export function queryOf(flags: Flags): FlagQuery {
  flags.exclude("nearest", [...MATCH_FLAGS, "avoid"]);
  flags.exclude("everyone", ["across"]);
  const format = flags.choice("format", FORMATS);
  const isMatching = MATCH_FLAGS.some((name) => flags.has(name));
  const needy = format === "sheet"
    ? "format sheet"
    : flags.has("avoid")
    ? "avoid"
    : flags.has("weights") && !flags.has("nearest")
    ? "weights"
    : "";
  if (needy && !isMatching) {
    throw new OptionError(
      `--${needy} needs a matching: add --everyone, --optimal or --match`,
    );
  }
  const [within, across] = ["within", "across"].map((name) =>
    flags.text(name)?.split(",").map(fold)
  );
  if (across?.every((column) => within?.includes(column))) {
    throw new OptionError("no pair is both --within and --across one column");
  }
  const total = flags.text("total-margin");
  return {
    margin: flags.text("margin")?.split(",").map((text) =>
      marginIn("margin", text)
    ),
    totalMargin: total === undefined
      ? undefined
      : marginIn("total-margin", total),
    for: flags.text("for"),
    nearest: flags.wholeNumber("nearest", 1),
    weights: weightsIn(flags.text("weights")),
    optimal: flags.has("optimal"),
    everyone: flags.has("everyone"),
    format,
    isMatching,
  };
}

/** Refuses margins and weights that do not suit so many subjects. Returns any note on them. */
export function checkQuery(
  { margin, totalMargin, weights, everyone }: FlagQuery,
  subjects: number,
): string[] {
  if (Array.isArray(weights) && weights.length !== subjects) {
    throw wrongValue(
      "weights",
      weights.join(),
      `sd, or one for each of ${plural(subjects, "subject")}`,
    );
  }
  if (margin === undefined) return [];
  if (margin.length !== 1 && margin.length !== subjects) {
    const each = subjects > 1
      ? `, or one for each of ${subjects} subjects`
      : "";
    throw wrongValue("margin", margin.join(), `one${each}`);
  }
  if (totalMargin !== undefined || everyone) return [];
  return [
    `totals must still be within ${DEFAULT_RULE.totalMargin}, the default ` +
    "--total-margin; lift that with --total-margin none",
  ];
}

function marginIn(name: string, text: string): Margin {
  return fold(text) === "none" ? "none" : numberIn(name, text);
}

function weightsIn(text?: string): Weights | undefined {
  if (text === undefined) return;
  if (fold(text) === "sd") return "sd";
  const weights = text.split(",").map((one) => numberIn("weights", one));
  if (weights.every((weight) => weight < TOO_LARGE)) return weights;
  throw wrongValue("weights", text, `numbers below 1e${LIMITS.digits}`);
}
