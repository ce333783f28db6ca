// deno-lint-ignore-file no-import-prefix -- by URL there is no import map
/**
 * The command line of island or rivals. `parseArgs` splits it up, and `Flags`
 * gives each value as the type that is asked for, or refuses it.
 */

import { OptionError, wrongOption } from "../input_error.ts";
import { parseNumber } from "../read/numbers.ts";
import { listed, quote } from "../wording.ts";
import { loaded } from "./failure.ts";

/** A program's flags, beside those that both programs have. */
export interface FlagNames {
  /** Those with one value. If one is repeated, its last value holds. */
  readonly values: readonly string[];
  /** Those with a value that may be given several times. */
  readonly lists: readonly string[];
  /** Those with no value. */
  readonly switches: readonly string[];
}

/** These need no permission when they are read as standard input. */
const STANDARD_INPUT = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

/** The command line. Whatever is wrong with it is an `OptionError`. */
export class Flags {
  /** Absent for standard input. */
  readonly file: string | undefined;
  /** The flags for one value that were given more than once. */
  readonly repeated: readonly string[];
  readonly #given: Record<string, unknown>;

  private constructor(
    given: Record<string, unknown>,
    repeated: string[],
    file: string = "-",
  ) {
    this.#given = given;
    this.repeated = repeated;
    this.file = STANDARD_INPUT.includes(file) ? undefined : file;
  }

  /** Loads no package unless there is an argument to parse. */
  static async parse(args: string[], names: FlagNames): Promise<Flags> {
    if (args.length === 0) return new Flags({}, []);
    const { parseArgs } = await loaded(
      import("jsr:@std/cli@1.0.32/parse-args"),
    );
    const singles = ["output", ...names.values];
    const values = [...singles, ...names.lists];
    const switches = ["help", "version", ...names.switches];
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    const flags = unambiguous(args.slice(0, end), values, switches);
    const files = args.slice(end + 1);
    const unknown: string[] = [];
    const given: Record<string, unknown> = parseArgs(flags, {
      string: values,
      collect: values,
      boolean: switches,
      alias: { h: "help" },
      // This is called for a file too, which has no key.
      unknown(arg, key) {
        (key === undefined ? files : unknown).push(arg);
        return false;
      },
    });
    const empty = values.find((name) => textsOf(given[name]).includes(""));
    if (empty) throw new OptionError(`--${empty} needs a value`);
    if (unknown.length > 0) {
      throw new OptionError(`unknown flag ${quote(unknown[0])}`);
    }
    if (files.length > 1) {
      throw new OptionError(
        `found ${listed(files.map(quote))}, wanted one file`,
      );
    }
    const repeated = singles.filter((name) => textsOf(given[name]).length > 1);
    return new Flags(given, repeated, files[0]);
  }

  /** Whether no flag was given. */
  get isEmpty(): boolean {
    // Under "_", `parseArgs` keeps the arguments that are no flags.
    const names = Object.keys(this.#given).filter((name) => name !== "_");
    return this.firstOf(names) === undefined;
  }

  /** Whether a switch is on, or a flag has a value. */
  has(name: string): boolean {
    return this.#given[name] === true || this.texts(name).length > 0;
  }

  /** The first of these flags that was given. */
  firstOf(names: readonly string[]): string | undefined {
    return names.find((name) => this.has(name));
  }

  /** Each value that a flag was given. */
  texts(name: string): readonly string[] {
    return textsOf(this.#given[name]);
  }

  /** A flag's last value as it was typed. */
  text(name: string): string | undefined {
    return this.texts(name).at(-1);
  }

  /** A flag's value, which must be one of `choices`, in any letter case. */
  choice<Choice extends string>(
    name: string,
    choices: readonly Choice[],
  ): Choice | undefined {
    const text = this.text(name);
    const choice = choices.find((one) => one === text?.toLowerCase());
    if (text === undefined || choice !== undefined) return choice;
    throw wrongOption(name, quote(text), `one of ${choices.join(", ")}`);
  }

  /** A flag's one number, 0 or more. */
  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : numberIn(name, text);
  }

  /** A flag's numbers, each 0 or more, with commas between. */
  numbers(name: string): number[] | undefined {
    const list = this.text(name);
    // Nobody writes 3 as 03, so this is a decimal comma.
    if (list && /,0\d/.test(list)) {
      const wanted = "a decimal point, as a comma parts two numbers";
      throw wrongOption(name, quote(list), wanted);
    }
    return list?.split(",").map((text) => numberIn(name, text));
  }

  /** A flag's whole number, 0 or more. */
  wholeNumber(name: string): number | undefined {
    const text = this.text(name);
    if (text === undefined) return;
    if (/^\d+$/.test(text)) return Number(text);
    throw wrongOption(name, quote(text), "a whole number from 0 up");
  }

  /** Refuses `name` together with any of `others`. */
  exclude(name: string, others: readonly string[]): void {
    const other = this.has(name) && this.firstOf(others);
    if (other) throw new OptionError(`--${name} cannot go with --${other}`);
  }
}

/** The number that a flag's value spells, which may be `inf`, or else NaN. */
export function typedNumber(text: string): number {
  return /^\s*inf(?:inity)?\s*$/i.test(text)
    ? Infinity
    : parseNumber(text.trim());
}

/** A number from 0 up, or infinity, in the value of flag `name`. */
function numberIn(name: string, text: string): number {
  const number = typedNumber(text);
  if (Number.isNaN(number)) {
    const wanted = text.includes(",") ? "one number, such as 0.5" : "a number";
    throw wrongOption(name, quote(text), wanted);
  }
  // Adding 0 turns -0 into 0.
  if (number >= 0) return number + 0;
  throw wrongOption(name, quote(text), "a number that is not negative");
}

/**
 * Joins values to their flags with `=`, where `parseArgs` would go wrong. It
 * would find no value in `--margin -5`, take a file named `true` for the value
 * of a switch before it, and take `--count=no` for yes.
 */
function unambiguous(
  args: string[],
  values: string[],
  switches: string[],
): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    const name = /^--([^=]*)/.exec(arg)?.[1] ?? "";
    const isValue = values.some((one) => joined.at(-1) === `--${one}`);
    if (isValue && /^-[\d.]/.test(arg)) {
      joined.push(`${joined.pop()}=${arg}`);
    } else if (switches.includes(name)) {
      if (arg.includes("=")) throw new OptionError(`--${name} takes no value`);
      joined.push(`${arg}=true`);
    } else {
      joined.push(arg);
    }
  }
  return joined;
}

function textsOf(given: unknown): readonly string[] {
  return Array.isArray(given) ? given : [];
}
