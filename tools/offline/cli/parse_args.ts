/** Stands in for `@std/cli/parse-args`, but never makes a value a number. */

interface Options {
  string: readonly string[];
  boolean: readonly string[];
  collect?: readonly string[];
  alias: Record<string, string>;
  unknown(arg: string, key?: string, value?: unknown): unknown;
}

interface Args {
  _: (string | number)[];
  [flag: string]: unknown;
}

export function parseArgs(args: readonly string[], options: Options): Args {
  const parsed: Args = { _: [] };
  const namesOf = (key: string): string[] =>
    Object.entries(options.alias).find((pair) => pair.includes(key)) ?? [key];
  const isIn = (list: readonly string[], key: string): boolean =>
    namesOf(key).some((name) => list.includes(name));
  const store = (key: string, value: unknown): void => {
    for (const name of namesOf(key)) {
      parsed[name] = options.collect?.includes(name)
        ? [...parsed[name] as unknown[], value]
        : value;
    }
  };
  for (const key of options.collect ?? []) parsed[key] = [];
  for (const key of options.boolean) store(key, false);

  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  const queue = args.slice(0, dashes);
  for (let arg; (arg = queue.shift()) !== undefined;) {
    const isLong = arg.startsWith("--");
    const flags = split(arg);
    if (flags.length === 0 && options.unknown(arg) !== false) {
      parsed._.push(arg);
    }
    for (const [index, [key, attached]] of flags.entries()) {
      const isSwitch = isIn(options.boolean, key);
      const isText = isIn(options.string, key);
      const next = index === flags.length - 1 ? queue.at(0) : undefined;
      const takes = isSwitch
        ? /^(true|false)$/
        : isLong
        ? /^[^-]/
        : /^([^-]|-$)/;
      const given = attached ??
        (next && takes.test(next) ? queue.shift() : undefined);
      const staysText = !isSwitch || (!isLong && attached !== undefined);
      const value = staysText
        ? given ?? (isText ? "" : true)
        : given !== "false";
      if (isSwitch || isText || options.unknown(arg, key, value) !== false) {
        store(key, value);
      }
    }
  }
  parsed._.push(...args.slice(dashes + 1));
  return parsed;
}

/** The flags in one argument, each with the value attached to it. */
function split(arg: string): [key: string, attached?: string][] {
  const long = /^--(.+?)(?:=(.*))?$/s.exec(arg);
  if (long) return [[long[1], long[2]]];
  const flags: [string, string?][] = [];
  for (let at = 1; arg[0] === "-" && at < arg.length; at++) {
    const rest = arg.slice(at + 1);
    if (/^\W|\d$/.test(rest)) {
      return [...flags, [arg[at], rest.replace(/^=/, "")]];
    }
    flags.push([arg[at]]);
  }
  return flags;
}
