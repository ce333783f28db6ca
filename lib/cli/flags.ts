import { exactDecimal } from "../read/numbers.ts";
import { listed, quote } from "../wording.ts";
import { loaded, UsageError } from "./failure.ts";

/** A program's flags, beside those that both programs have. */
export interface FlagNames {
  readonly values: readonly string[];
  readonly switches: readonly string[];
}

/** The command line. Whatever is wrong with it is a `UsageError`. */
export class Flags {
  /** Absent for standard input. */
  readonly file: string | undefined;
  readonly #given: Record<string, unknown>;

  private constructor(given: Record<string, unknown>, file?: string) {
    this.#given = given;
    this.file = file === "-" ? undefined : file;
  }

  /** Loads no package unless there is an argument to parse. */
  static async parse(args: string[], names: FlagNames): Promise<Flags> {
    if (args.length === 0) return new Flags({});
    const { parseArgs } = await loaded(import("@std/cli/parse-args"));
    const switches = ["help", "version", ...names.switches];
    const unknown: string[] = [];
    const given = parseArgs(withPlainSwitches(args, switches), {
      string: ["_", "encoding", ...names.values],
      boolean: switches,
      alias: { h: "help" },
      unknown: (arg, key?) => {
        if (key !== undefined) unknown.push(arg);
        return key === undefined;
      },
    });
    const values: Record<string, unknown> = given;
    for (const name of ["encoding", ...names.values]) {
      if (values[name] === "") throw new UsageError(`--${name} needs a value`);
    }
    if (unknown.length > 0) {
      throw new UsageError(`unknown flag ${quote(unknown[0])}`);
    }
    const files: string[] = given._.map(String);
    if (files.length > 1) {
      throw new UsageError(
        `found ${listed(files.map(quote))}, wanted one file`,
      );
    }
    return new Flags(values, files[0]);
  }

  /** Whether a switch is on, or a flag has a value. */
  has(name: string): boolean {
    return Boolean(this.#given[name]);
  }

  /** A flag's value as it was typed. */
  text(name: string): string | undefined {
    return this.has(name) ? String(this.#given[name]) : undefined;
  }

  /** A flag's value, which must be one of `choices`, in any letter case. */
  choice<Choice extends string>(
    name: string,
    choices: readonly Choice[],
  ): Choice | undefined {
    const text = this.text(name);
    const choice = choices.find((one) => one === text?.toLowerCase());
    if (text === undefined || choice !== undefined) return choice;
    throw wrongValue(name, text, `one of ${choices.join(", ")}`);
  }

  /** A flag's comma-separated numbers, each 0 or more. */
  numbers(name: string): number[] | undefined {
    return this.text(name)?.split(",").map((text) => {
      const value = exactDecimal(text.trim());
      if (typeof value === "string") throw wrongValue(name, text, value);
      return value;
    });
  }

  /** A flag's one number, 0 or more. */
  number(name: string): number | undefined {
    const text = this.text(name);
    if (text?.includes(",")) {
      throw wrongValue(name, text, "one number, such as 0.5");
    }
    return this.numbers(name)?.[0];
  }
}

/** The refusal of a flag's value. */
export function wrongValue(
  name: string,
  text: string,
  wanted: string,
): UsageError {
  return new UsageError(`--${name}: found ${quote(text)}, wanted ${wanted}`);
}

/** `parseArgs` would take `--count=no` for yes, and eat a file named `true`. */
function withPlainSwitches(args: string[], switches: string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, index) => {
    const [name] = arg.slice(2).split("=");
    if (index > end || !arg.startsWith("--") || !switches.includes(name)) {
      return arg;
    }
    if (arg.includes("=")) throw new UsageError(`--${name} takes no value`);
    return `${arg}=true`;
  });
}
