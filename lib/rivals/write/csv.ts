import { papa } from "../../papaparse.ts";
import { harmless } from "../../wording.ts";
import { writeNames } from "./names.ts";
import { writeRecords } from "./records.ts";
import type { Writer } from "./writer.ts";

/** A spreadsheet would run a cell that starts so, in either width. */
const FORMULA = /^(?:[\t\n\r]|\s*[=+\-@＝＋－＠])/;
/** One that parts cells at semicolons or tabs sees a cell start after each. */
const INNER_FORMULA = /[;\t\n](?=[ "]*[=+\-@＝＋－＠])/g;

/** A header, and a row for each pair or student. */
export const CSV: Writer = {
  *pairs(listing, subjects) {
    yield `${
      ["first", "second", ...subjects, "total"].map(escape).join(",")
    }\n`;
    const commas = subjects.map(() => ",");
    yield* writeRecords(listing, {
      glue: ["", ",", ...commas, ",", "\n"],
      escape,
    });
  },
  *names(names, students) {
    yield "name\n";
    yield* writeNames(names, students, escape);
  },
};

function escape(text: string): string {
  const cell = text.replace(/[^\n]+/g, harmless).replace(INNER_FORMULA, "$&'");
  return papa.unparse([[cell]], { escapeFormulae: FORMULA });
}
