/**
 * Checks the options that describe a matrix's file: `input`, `layout`, `column`
 * and `name`. Together they are its form. The command and the library both call
 * this, so that they refuse the same things.
 */
import { OptionError, wrongOption } from "../../input_error.ts";
import { splitList } from "../../typed_text.ts";
import { option } from "../../options.ts";
import { describe, plural } from "../../wording.ts";
import { type Layout, parseLayout } from "./layout.ts";
import { TEXT_FORMATS } from "./text.ts";

/** The kinds of input that are rows of cells. `table` is a square or a triangle. */
export const TABLE_FORMATS = ["table", "pairs"] as const;
const FORMATS = [...TEXT_FORMATS, ...TABLE_FORMATS];

/** What the user has said of the file. Whatever is left out is detected. */
export interface MatrixForm {
  readonly input?: typeof FORMATS[number];
  /** NEXUS and lists of pairs ignore this. */
  readonly layout?: Layout;
  /** The column of distances in a list of pairs, by heading or as in #3. */
  readonly column?: string;
  /** The two columns of names in a list of pairs, given in the same way. */
  readonly names?: readonly [string, string];
}

/** The options as they come from flags or from JavaScript, with values of any type. */
interface FormOptions {
  readonly input?: unknown;
  readonly layout?: unknown;
  readonly column?: unknown;
  readonly name?: unknown;
}

/**
 * Throws an `OptionError` for a wrong value, or for options that clash.
 * `inputs` are the values of `input` that the caller can read.
 */
export function checkedForm(
  { input, layout: words, column, name }: FormOptions,
  inputs: readonly string[],
): MatrixForm {
  if (input !== undefined && !inputs.some((one) => one === input)) {
    throw wrongOption("input", describe(input), `one of ${inputs.join(", ")}`);
  }
  if (column !== undefined && typeof column !== "string") {
    throw wrongOption("column", describe(column), "a string");
  }
  const layout = words === undefined ? undefined : checkedLayout(words);
  const names = name === undefined ? undefined : checkedNames(name);
  const isPairs = names !== undefined || column !== undefined;
  if (isPairs && TEXT_FORMATS.some((one) => one === input)) {
    const given = option(names ? "name" : "column");
    throw new OptionError(`${given} is for a list of pairs`);
  }
  if (names && layout) {
    throw new OptionError(
      `${option("layout")} cannot go with ${option("name")}`,
    );
  }
  return { input: FORMATS.find((one) => one === input), layout, column, names };
}

function checkedLayout(words: unknown): Layout {
  const layout = typeof words === "string" ? parseLayout(words) : undefined;
  if (layout) return layout;
  throw wrongOption(
    "layout",
    describe(words),
    "one of square, lower and upper, with any of header, labels and diagonal, " +
      "as in lower,labels",
  );
}

function checkedNames(name: unknown): [string, string] {
  const words = typeof name === "string" ? splitList(name) : [name].flat();
  const [a, b] = words;
  if (words.length !== 2) {
    throw wrongOption("name", plural(words.length, "column"), "two");
  }
  if (typeof a === "string" && typeof b === "string") return [a, b];
  throw wrongOption("name", describe(name), "two strings");
}
