/** Reads a gradebook through the program's own code, but in this process, which is quick. */
import { Flags } from "../../lib/cli/flags.ts";
import { FILE_FLAGS } from "../../lib/cli/reading.ts";
import { MATCH_FLAGS, queryOf } from "../../lib/cli/rivals_flags.ts";
import { COLUMN_FLAGS, readGradebook } from "../../lib/cli/rivals_reading.ts";
import { asFlag } from "../../lib/cli/terminal.ts";
import { OptionError } from "../../lib/input_error.ts";
import { spelled } from "../../lib/options.ts";
import { InputError } from "../../mod.ts";
import { assertAdviceWorks, commandMessage } from "./advice.ts";
import { bytesOf, outcome } from "./files.ts";
import { times } from "./random.ts";

const NAMES = {
  values: ["format", "input", ...FILE_FLAGS, ...COLUMN_FLAGS],
  lists: ["absent", "exclude", "include"],
  switches: ["strict", ...MATCH_FLAGS],
};

/**
 * The students, subjects, sheet and notes of some text, bytes or chunks, under
 * these flags. Rejects with a refusal, worded as the program words it. Except
 * for chunks, which can be read only once, each suggested flag is tried too.
 */
export async function gradebook(source, ...args) {
  const isWhole = typeof source === "string" || source instanceof Uint8Array;
  const bytes = typeof source === "string" ? bytesOf(source)[0] : source;
  const input = isWhole ? [bytes] : source;
  const run = (more = []) => attempt(input, [...args, ...more]);
  const result = await run();
  if (isWhole) await assertAdviceWorks("rivals.ts", args, result, run);
  if (result.code !== 0) throw new InputError(result.err);
  const { roster, subjects, sheet } = result.book;
  const students = times(roster.size, (k) => ({
    name: roster.names.text(k),
    scores: subjects.map((_, s) =>
      roster.marks[k * subjects.length + s] / 10 ** roster.places
    ),
  }));
  return { students, subjects, sheet, notes: result.err };
}

/** Each student as "name mark,mark". */
export async function marksIn(source, ...args) {
  const { students } = await gradebook(source, ...args);
  return students.map(({ name, scores }) => `${name} ${scores}`);
}

async function attempt(input, args) {
  const notes = [];
  const terminal = { note: (text) => notes.push(spelled(text, asFlag)) };
  try {
    const flags = await Flags.parse(args, NAMES);
    const book = await readGradebook(
      { flags, input, terminal },
      queryOf(flags),
    );
    return { code: 0, err: notes.join("\n"), book };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const code = error instanceof OptionError ? 2 : 1;
    return { code, err: commandMessage(error) };
  }
}

/** The message with which the gradebook is refused. */
export const refusal = async (text, ...flags) =>
  (await outcome(gradebook(text, ...flags))).message;
