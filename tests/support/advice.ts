/** Every flag that a message suggests must work when it is pasted into a shell. */
import { assert } from "@std/assert";
import { fileURLToPath } from "node:url";
import { asFlag } from "../../lib/cli/terminal.ts";
import { draftOf } from "../../lib/input_error.ts";
import { spelled } from "../../lib/options.ts";

/** The error's message as a program words it, with flags for its options. */
export const commandMessage = (error) => spelled(draftOf(error), asFlag);

/** After a flag, these go on with the sentence, and are no value. */
const PROSE = new Set(
  ("a after and are as at before but can cannot chooses does for gives has if " +
    "in instead is leaves lifts lists may must names needs of on only or reads " +
    "so takes that the then to was which will with would").split(" "),
);
const WORD = String.raw`"[^"]*"|(?:'[^']*'|\\')+|[^\s"';()]*[^\s"';().,:]`;
const FLAG = new RegExp(`(?<![\\w"])--([a-z-]+)[ =](?!--)(${WORD})`, "g");

const valueFlags = new Map();
const pasted = new Map();

/**
 * Pastes each suggestion in a refusal or a note after the run's own `args`.
 * `run` takes the pasted words and gives `{ code, err }`, as `first` has.
 *
 * The advice must then be gone. The new run must succeed, or stop at another
 * fault: one whose message neither quotes a pasted value nor asks for the same
 * flag again.
 */
export async function assertAdviceWorks(program, args, first, run) {
  if (first.code === 2 || !first.err.includes("--")) return;
  for (const { text, names } of await suggestionsIn(program, first.err, args)) {
    const words = await shellWords(text);
    const { code, err } = await run(words);
    const refusal = err.split(/^(?:island|rivals): /m).at(-1);
    const asksAgain = (await suggestionsIn(program, refusal, words))
      .some((next) => next.names.some((name) => names.includes(name)));
    const isBlamed = words.some((word) => refusal.includes(`"${word}"`));
    const advice = first.err.split("\n").find((line) =>
      line.includes(text.trim())
    );
    const isOtherFault = code === 1 && !asksAgain && !isBlamed;
    assert(
      (code === 0 || isOtherFault) && !err.includes(advice),
      `after\n${first.err}\npasting ${text} gave exit ${code}, with\n${err}`,
    );
  }
}

/** The flags with a value that `args` lack. Those side by side are one suggestion. */
export async function suggestionsIn(program, message, args = []) {
  const known = await flagsWithValues(program);
  const suggestions = [];
  let end = -Infinity;
  for (const { 0: text, 1: name, 2: value, index } of message.matchAll(FLAG)) {
    // `--avoid "FILE":` only says which file a message is about.
    if (!known.has(name) || PROSE.has(value) || name === "avoid") continue;
    if (index !== end + 1) suggestions.push({ text: "", names: [] });
    suggestions.at(-1).text += ` ${text}`;
    suggestions.at(-1).names.push(name);
    end = index + text.length;
  }
  const given = ` ${args.join(" ").replaceAll("=", " ")} `;
  return suggestions.filter(({ text }) => !given.includes(`${text} `));
}

/** The words that bash makes of the text. */
export async function shellWords(text) {
  if (!pasted.has(text)) {
    pasted.set(text, outputOf("bash", ["-c", `printf '%s\\0' ${text}`]));
  }
  return (await pasted.get(text)).split("\0").slice(0, -1);
}

/** As the program's own help shows them: `--margin X`, or `--input contest|table`. */
function flagsWithValues(program) {
  const read = async () => {
    const script = fileURLToPath(new URL(`../../${program}`, import.meta.url));
    const help = await outputOf(Deno.execPath(), ["run", script, "--help"]);
    const names = help.match(/(?<=--)[a-z-]+(?= (?:[A-Z]|\w+\|))/g);
    assert(names?.includes("format"), help);
    return new Set(names);
  };
  if (!valueFlags.has(program)) valueFlags.set(program, read());
  return valueFlags.get(program);
}

async function outputOf(command, args) {
  const { stdout } = await new Deno.Command(command, { args }).output();
  return new TextDecoder().decode(stdout);
}
