/**
 * `--output FILE`. The result goes to a draft beside FILE, which takes its place
 * only when it is whole. So a run that fails leaves FILE as it was.
 */
import { wrongOption } from "../input_error.ts";
import { visible } from "../wording.ts";
import { Failure, lacksPermission, reasonOf } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { isSameFile, isStandardInput } from "./input.ts";
import type { Output } from "./run.ts";

/** The flags of either program that name a file to read. */
const INPUT_FLAGS = ["avoid", "previous"];

/** Refuses a `path` that leads to one of the run's inputs. */
export async function refuseToReplaceInput(
  path: string,
  flags: Flags,
): Promise<void> {
  const isMainInput = flags.file === undefined
    ? await isStandardInput(path)
    : isSameFile(path, flags.file);
  const others = INPUT_FLAGS.flatMap((name) => flags.texts(name));
  if (isMainInput || others.some((other) => isSameFile(path, other))) {
    const found = `"${visible(path)}", which this run reads`;
    throw wrongOption("output", found, "another file");
  }
}

/** Writes the whole result to `path`, or else nothing. */
export function writeOutput(path: string, output: Output): void {
  try {
    const old = statusOf(path);
    if (!old) replace(path, output);
    else if (old.isFile) {
      // A rename would replace even a file that may not be written.
      Deno.openSync(path, { write: true }).close();
      // A link stays a link, and marks that were private stay private.
      replace(Deno.realPathSync(path), output, old.mode ?? undefined);
    } else {
      // A device or a pipe cannot be replaced, and has nothing to lose.
      writeAll(Deno.openSync(path, { write: true }), output);
    }
  } catch (error) {
    const reason = lacksPermission(error)
      ? "no permission; pass --allow-read --allow-write to deno"
      : reasonOf(error);
    throw new Failure(`cannot write "${visible(path)}": ${reason}`);
  }
}

function statusOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

function replace(path: string, output: Output, mode?: number): void {
  const draft = `${path}.${Deno.pid}.part`;
  const file = Deno.openSync(draft, { write: true, createNew: true, mode });
  try {
    writeAll(file, output);
    Deno.renameSync(draft, path);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}

/** Closes the file too. */
function writeAll(file: Deno.FsFile, output: Output): void {
  const encoder = new TextEncoder();
  try {
    for (const chunk of output) {
      const bytes = typeof chunk === "string" ? encoder.encode(chunk) : chunk;
      for (let at = 0; at < bytes.length;) {
        at += file.writeSync(bytes.subarray(at));
      }
    }
  } finally {
    file.close();
  }
}
