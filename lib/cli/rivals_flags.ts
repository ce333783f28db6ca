/** Turns the flags of rivals into a query. Their values get the same check as the library's. */
import { OptionError } from "../input_error.ts";
import { checkedNearest, type Query, queryFrom } from "../rivals/query.ts";
import { type Flags, typedNumber } from "./flags.ts";

/** A query, and what the command is to do with it. */
export interface FlagQuery extends Query {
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
  const format = flags.choice("format", FORMATS);
  if (format === "sheet" && flags.has("nearest")) {
    throw new OptionError("--nearest cannot go with --format sheet");
  }
  const isMatching = MATCH_FLAGS.some((name) => flags.has(name));
  if (!isMatching) {
    if (format === "sheet") throw needsMatching("--format sheet");
    if (flags.has("avoid")) throw needsMatching("--avoid");
    if (flags.has("weights") && !flags.has("nearest")) {
      throw needsMatching("--weights");
    }
  }

  const query = queryFrom({
    margin: valuesIn(flags.text("margin")),
    totalMargin: valueIn(flags.text("total-margin")),
    weights: weightsIn(flags.text("weights")),
    for: flags.text("for"),
    optimal: flags.has("optimal"),
    everyone: flags.has("everyone"),
  });
  const nearest = nearestIn(flags.text("nearest"));
  return { ...query, nearest, format, isMatching };
}

function needsMatching(flag: string): OptionError {
  return new OptionError(
    `${flag} needs a matching: add --everyone, --optimal or --match`,
  );
}

function nearestIn(text?: string): number | undefined {
  if (text === undefined) return;
  return checkedNearest(/^\d+$/.test(text) ? Number(text) : text);
}

function weightsIn(text?: string): unknown {
  return text?.trim().toLowerCase() === "sd" ? "sd" : valuesIn(text);
}

function valuesIn(list?: string): unknown[] | undefined {
  return list?.split(",").map(valueIn);
}

/** The value that a caller of the library would give. Other text stays, to be refused. */
function valueIn(text?: string): number | string | undefined {
  if (text === undefined) return;
  if (/^\s*none\s*$/i.test(text)) return "none";
  const number = typedNumber(text);
  return Number.isNaN(number) ? text : number;
}
