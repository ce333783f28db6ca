/** Runs the programs as a user does. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { assertAdviceWorks } from "./advice.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** Gives the exit code, standard output and standard error. */
export async function spawn(
  command,
  args,
  { input = "", cwd = ROOT, env } = {},
) {
  const child = new Deno.Command(command, {
    args,
    cwd,
    // With RUST_BACKTRACE set, Deno's own refusals end in a stack trace.
    env: { NO_COLOR: "1", RUST_BACKTRACE: "0", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // A program may refuse before it has read everything.
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  const [out, err] = [stdout, stderr].map((b) => new TextDecoder().decode(b));
  return { code, out, err };
}

/** If that runs island or rivals, each flag that its messages suggest is tried too. */
export async function deno(args, options) {
  const run = (more = []) =>
    spawn(Deno.execPath(), [...args, ...more], options);
  const result = await run();
  const program = args.find((arg) => /^(island|rivals)\.ts$/.test(arg));
  if (program && args[0] === "run") {
    await assertAdviceWorks(program, args, result, run);
  }
  return result;
}

/** With no permission at all. */
export const island = (input, ...args) =>
  deno(["run", "island.ts", ...args], { input });
export const rivals = (input, ...args) =>
  deno(["run", "rivals.ts", ...args], { input });

export const printed = async (run) => (await run).out;

/** A shell line, in which `deno` is the Deno that runs the tests. */
export function shell(line, options) {
  const prelude = 'deno() { "$0" "$@"; }\n';
  return spawn("bash", ["-c", prelude + line, Deno.execPath()], options);
}

/** Lends `use` an empty folder. */
export async function inFolder(use) {
  const folder = await Deno.makeTempDir();
  try {
    await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export function example(name) {
  return Deno.readTextFileSync(`${ROOT}docs/examples/${name}`);
}

/** The run printed nothing, and ended in a message with no stack trace. */
export async function assertFails(run, exitCode, message) {
  const { code, out, err } = await run;
  assertStringIncludes(err, message);
  assertEquals([code, out, /\n +at |internal error/.test(err)], [
    exitCode,
    "",
    false,
  ]);
}
