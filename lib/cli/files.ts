/**
 * The files that flags name: a further input, and the one for `--output`.
 *
 * The result goes to a draft beside that file, which takes its place only when it
 * is whole. So a run that fails leaves the file as it was.
 */
import { draftOf, InputError, wrongOption } from "../input_error.ts";
import { type Note, optionsIn } from "../options.ts";
import { quoteWhole } from "../wording.ts";
import { Failure, lacksPermission, reasonOf } from "./failure.ts";
import type { Flags } from "./flags.ts";
import { FILE_FLAGS, readBytes, type Readers, readSaved } from "./reading.ts";
import type { Output } from "./run.ts";
import type { Terminal } from "./terminal.ts";

/** A file to read beside the main input, such as "gradebook". */
interface OtherFile {
  readonly path: string;
  /** What heads each message about it. */
  readonly title: string;
  readonly mainInput: string;
}

/** The flags of either program that name such a file. */
const INPUT_FLAGS = ["avoid", "previous"];

/** Flags such as `--encoding` do not apply to it, so a refusal that suggests one says that. */
export async function readOtherFile<Result>(
  { path, title, mainInput }: OtherFile,
  terminal: Terminal,
  readersFor: (note: Note) => Readers<Result>,
): Promise<Result> {
  const note: Note = (text) => terminal.note(`${title}: ${text}`);
  try {
    return await readSaved(readBytes(path, terminal), note, readersFor(note));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const draft = draftOf(error);
    const flag = optionsIn(draft).find((name) => FILE_FLAGS.includes(name));
    const remedy = flag
      ? `\nBut --${flag} is only for the ${mainInput}: save this file as CSV, in UTF-8`
      : "";
    throw new InputError(`${title}: ${draft}${remedy}`);
  }
}

/** Refuses a `path` that leads to one of the run's inputs, or that names a kind of file which is never written. */
export async function checkOutput(path: string, flags: Flags): Promise<void> {
  if (/\.(?:xlsx?|pdf|png)$/i.test(path)) {
    const wanted = "a name such as result.csv, as every format is text";
    throw wrongOption("output", quoteWhole(path), wanted);
  }
  const isMainInput = flags.file === undefined
    ? await isStandardInput(path)
    : isSameFile(path, flags.file);
  const others = INPUT_FLAGS.flatMap((name) => flags.texts(name));
  if (isMainInput || others.some((other) => isSameFile(path, other))) {
    const found = `${quoteWhole(path)}, which this run reads`;
    throw wrongOption("output", found, "another file");
  }
}

/** Whether both paths lead to one plain file, however they are spelt or linked. */
export function isSameFile(path: string, other: string): boolean {
  const identity = identityOf(path);
  return identity !== undefined && identity === identityOf(other);
}

/** Whether the shell opened that plain file as standard input. */
async function isStandardInput(path: string): Promise<boolean> {
  const identity = identityOf(path);
  if (identity === undefined) return false;
  const { dev, ino } = (await import("node:fs")).fstatSync(0);
  return identity === `${dev}:${ino}`;
}

function identityOf(path: string): string | undefined {
  try {
    const { isFile, dev, ino } = Deno.statSync(path);
    // On Windows, an older Deno gives no inode.
    if (isFile) return ino ? `${dev}:${ino}` : Deno.realPathSync(path);
  } catch {
    // If it is missing or forbidden, reading or writing it will say so.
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
    throw new Failure(`cannot write ${quoteWhole(path)}: ${reason}`);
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
