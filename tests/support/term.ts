/** Runs one week of a term, and reads what it printed. */
import papa from "papaparse";
import { deno, inFolder } from "./process.ts";

/** Runs `--everyone` on `book`, avoiding each of `files`. */
export async function run(book, files = [], ...flags) {
  let result;
  await inFolder(async (folder) => {
    const [own, ...others] = [book, ...files].map((content, k) => {
      const bytes = typeof content === "string"
        ? new TextEncoder().encode(content)
        : content;
      Deno.writeFileSync(`${folder}/${k}`, bytes);
      return `${folder}/${k}`;
    });
    const avoided = others.flatMap((path) => ["--avoid", path]);
    const usual = ["--subjects", "Art", "--everyone", ...avoided];
    result = await deno(["run", "-R", "rivals.ts", own, ...usual, ...flags]);
  });
  return result;
}

export const notesOnHistory = ({ err }) =>
  err.match(/^rivals: (?:--avoid|line).*/gm) ?? [];
export const counted = ({ err }) => /^rivals: history: (.*)/m.exec(err)?.[1];
export const rowsOf = (csv) => papa.parse(csv.trimEnd()).data;
