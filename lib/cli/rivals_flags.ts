/** Turns the flags of rivals into a query, and says what a user may not expect. */
import { fold } from "../fold.ts";
import { EXACT_NUMBER, placesOf } from "../rivals/roster/decimal.ts";
import { DEFAULT_RULE, type Margin } from "../rivals/rule.ts";
import type { Query } from "../rivals/select/listing.ts";
import { UsageError } from "./failure.ts";
import { type Flags, numberIn, wrongValue } from "./flags.ts";

/** A query as the command line gives it. */
export interface FlagQuery extends Query {
  readonly margin?: readonly Margin[];
  readonly nearest?: number;
}

/** Refuses a bad value, and flags that have no meaning together. */
export function queryOf(flags: Flags): FlagQuery {
  flags.exclude("nearest", ["match", "unmatched"]);
  const [within, across] = ["within", "across"].map((name) =>
    flags.text(name)?.split(",").map(fold)
  );
  if (across?.every((column) => within?.includes(column))) {
    throw new UsageError("no pair is both --within and --across one column");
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
  };
}

/** Refuses margins that do not suit so many subjects. Returns any note on them. */
export function checkMargins(
  { margin, totalMargin }: FlagQuery,
  subjects: number,
): string[] {
  if (margin === undefined) return [];
  if (margin.length !== 1 && margin.length !== subjects) {
    const each = subjects > 1
      ? `, or one for each of ${subjects} subjects`
      : "";
    throw wrongValue("margin", margin.join(), `one${each}`);
  }
  if (totalMargin !== undefined) return [];
  return [
    `totals must still be within ${DEFAULT_RULE.totalMargin}, the default ` +
    "--total-margin; lift that with --total-margin none",
  ];
}

function marginIn(name: string, text: string): Margin {
  if (fold(text) === "none") return "none";
  const value = numberIn(name, text);
  if (placesOf(value) < 0) throw wrongValue(name, text, EXACT_NUMBER);
  return value;
}
