/** Reads a matrix through the program's own code, but in this process, which is quick. */
import { islandJob } from "../../lib/api/reconstruct.ts";
import { Flags } from "../../lib/cli/flags.ts";
import { readMatrix } from "../../lib/cli/island_reading.ts";
import { FILE_FLAGS } from "../../lib/cli/reading.ts";
import { checkedForm, TABLE_FORMATS } from "../../lib/read/matrix/form.ts";
import { TEXT_FORMATS } from "../../lib/read/matrix/text.ts";
import { bytesOf, distancesIn, outcome } from "./files.ts";

/** The job's result for some text or chunks. The options are named as the library's are. */
export async function readFor(job, source, { separator, ...options } = {}) {
  const flags = await Flags.parse(
    separator ? ["--separator", separator] : [],
    { values: FILE_FLAGS, lists: [], switches: [] },
  );
  const input = typeof source === "string" ? bytesOf(source) : source;
  const form = checkedForm(options, [...TEXT_FORMATS, ...TABLE_FORMATS]);
  return await readMatrix({ flags, input, terminal: job }, form, job);
}

/** The island of any file that the program takes. */
export const islandIn = (source, options = {}) =>
  readFor(islandJob(options), source, options);

/** The file's names and its tree's distances, or nothing for a refusal; and all that was said, but for the fit. */
export async function reading(source, options = {}) {
  const said = [];
  const onNote = (note) => /root-mean-square/.test(note) || said.push(note);
  const island = await outcome(
    islandIn(source, { method: "nj", onNote, ...options }),
  );
  if (island instanceof Error) {
    return { said: [...said, island.message].join("\n") };
  }
  const result = [island.labels, distancesIn(island)];
  return { result, said: said.join("\n") };
}
