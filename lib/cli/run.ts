/**
 * What both programs do around their own work: parse the flags, open the input,
 * print the result, and turn an error into a message. The exit code is 0 for
 * success, 2 for a bad option, and 1 for any other failure.
 */
import { draftOf, InputError, OptionError } from "../input_error.ts";
import { quote, visible } from "../wording.ts";
import { Failure, reasonOf } from "./failure.ts";
import { type FlagNames, Flags } from "./flags.ts";
import { readBytes } from "./reading.ts";
import { Terminal } from "./terminal.ts";

/** What a program is given. */
export interface Call {
  readonly flags: Flags;
  readonly input: AsyncIterable<Uint8Array>;
  readonly terminal: Terminal;
}

/** A result in pieces. Each is written before the next is asked for. */
export type Output = Iterable<string | Uint8Array>;

/** What differs between the two programs. */
export interface Program extends FlagNames {
  readonly name: string;
  readonly help: string;
  /** What it reads, for someone who started it with no input. */
  readonly awaited: string;
  /** Must refuse bad input before it returns, so that no partial result is printed. */
  solve(call: Call): Promise<Output>;
}

/** Runs the program on this process's arguments, and exits. */
export async function run(program: Program): Promise<never> {
  const terminal = new Terminal(program.name);
  try {
    await answer(program, terminal);
    return Deno.exit(0);
  } catch (error) {
    if (error instanceof OptionError) {
      terminal.note(`${draftOf(error)} (see --help)`);
      return Deno.exit(2);
    }
    terminal.note(explain(error));
    return Deno.exit(1);
  }
}

function explain(error: unknown): string {
  if (error instanceof InputError) return draftOf(error);
  if (error instanceof Failure) return error.message;
  return `internal error: ${visible(reasonOf(error))}`;
}

async function answer(program: Program, terminal: Terminal): Promise<void> {
  const flags = await Flags.parse(Deno.args, program);
  if (flags.has("help")) return terminal.print([program.help]);
  if (flags.has("version")) {
    const config = await import("../../deno.json", { with: { type: "json" } });
    return terminal.print([`${program.name} ${config.default.version}\n`]);
  }
  for (const name of flags.repeated) {
    const last = quote(flags.text(name) ?? "");
    terminal.note(`--${name} is repeated, so its last value holds: ${last}`);
  }
  const input = readBytes(flags.file, terminal, program.awaited);
  const call = { flags, input, terminal };
  const path = flags.text("output");
  if (path === undefined) return terminal.print(await program.solve(call));

  const { checkOutput, writeOutput } = await import("./files.ts");
  await checkOutput(path, flags);
  writeOutput(path, await program.solve(call));
  terminal.stopProgress();
}
