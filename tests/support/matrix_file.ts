/** Reads a matrix through the program's own code, but in this process, which is quick. */
import { islandJob } from "../../lib/api/reconstruct.ts";
import { Flags } from "../../lib/cli/flags.ts";
import { readMatrix } from "../../lib/cli/island_reading.ts";
import { FILE_FLAGS } from "../../lib/cli/reading.ts";
import { OptionError } from "../../lib/input_error.ts";
import { checkedForm, TABLE_FORMATS } from "../../lib/read/matrix/form.ts";
import { TEXT_FORMATS } from "../../lib/read/matrix/text.ts";
import { assertAdviceWorks, commandMessage } from "./advice.ts";
import { bytesOf, distancesIn, outcome } from "./files.ts";

/** The job's result for some text or chunks. The options are named as the library's are. */
export async function readFor(
  job,
  source,
  { separator, skip, ...options } = {},
) {
  const flags = await Flags.parse(
    [
      ...separator ? ["--separator", separator] : [],
      ...skip ? ["--skip", `${skip}`] : [],
    ],
    { values: FILE_FLAGS, lists: [], switches: [] },
  );
  const input = typeof source === "string" ? bytesOf(source) : source;
  const form = checkedForm(options, [...TEXT_FORMATS, ...TABLE_FORMATS]);
  return await readMatrix({ flags, input, terminal: job }, form, job);
}

/** The island of any file that the program takes. For text, a refusal's advice is tried too. */
export const islandIn = (source, options = {}) =>
  withAdviceTried(
    (text, given) => readFor(islandJob(given), text, given),
    source,
    options,
  );

/** `read(text, options)`, but each flag that its refusal suggests must work. */
export async function withAdviceTried(read, text, options = {}) {
  const attempt = async (words) => {
    const result = await outcome(
      read(text, { ...options, onNote: undefined, ...optionsIn(words) }),
    );
    return exitOf(result);
  };
  const result = await outcome(read(text, options));
  if (!(result instanceof Error)) return result;
  if (typeof text === "string") {
    const args = Object.entries(options).flatMap((
      [name, value],
    ) => [`--${name}`, String(value)]);
    await assertAdviceWorks("island.ts", args, exitOf(result), attempt);
  }
  throw result;
}

function exitOf(result) {
  if (!(result instanceof Error)) return { code: 0, err: "" };
  return {
    code: result instanceof OptionError ? 2 : 1,
    err: commandMessage(result),
  };
}

/** Flags and their values, as the library's options. */
function optionsIn(words) {
  const options = {};
  for (let at = 0; at < words.length; at += 2) {
    const [name, value] = [words[at].slice(2), words[at + 1]];
    const isNumber =
      ["similarity", "tolerance", "clusters", "missing"].includes(name) &&
      !Number.isNaN(Number(value));
    options[name] = isNumber ? Number(value) : value;
  }
  return options;
}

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

/** The options of each answer that a question offers, as the library words them. */
export function offersIn(message) {
  const offers = message.match(/(?<=give | or )\w+: ["\d].*?(?= or |$)/gm) ??
    [];
  return offers.map((offer) =>
    Object.fromEntries(
      Array.from(
        offer.matchAll(/(\w+): ("[^"]*"|[\d.]+)/g),
        ([, name, value]) => [name, JSON.parse(value)],
      ),
    )
  );
}
