/** Holds `parseArgs`, real or stand-in, to results recorded from the real one. */
import { assert, assertEquals } from "@std/assert";
import { parseArgs } from "@std/cli/parse-args";

const { options, cases } = JSON.parse(Deno.readTextFileSync(Deno.args[0]));
assert(cases.length > 0);
for (const { args, result, unknownCalls } of cases) {
  const calls: object[] = [];
  const unknown = (arg: string, key?: string, value?: unknown): boolean => {
    calls.push(key === undefined ? { arg } : { arg, key, value });
    return true;
  };
  const parsed = parseArgs(args, { ...options, unknown });
  assertEquals([args, parsed, calls], [args, result, unknownCalls]);
}
