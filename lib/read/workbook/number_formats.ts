/** The two kinds of format that change what a number means: percentages and dates. */

import { type Archive, decoded } from "./archive.ts";

/** Gives a saved number as text. */
export type NumberFormat = (value: number) => string;

const BUILT_IN_DATE = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;
const BUILT_IN_PERCENTS: Record<string, string> = { 9: "0%", 10: "0.00%" };
/** Quoted or escaped text, padding, fill, colours and conditions. */
const LITERAL = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;
const DAY_MS = 86_400_000;

/** By style. Dates count their days from `epoch`, in milliseconds. O(the part). */
export async function readFormats(
  archive: Archive,
  path: string,
  epoch: number,
): Promise<NumberFormat[]> {
  const codes: Record<string, string | undefined> = {};
  const formats: NumberFormat[] = [];
  let section = "";
  await archive.read(path, {
    open(element, attributes) {
      if (/^(?:numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(element)) {
        section = element;
      }
      const { numFmtId: id = "0", formatCode } = attributes();
      if (section === "numFmts" && element === "numFmt") {
        codes[id] = decoded(formatCode);
      }
      if (section !== "cellXfs" || element !== "xf") return;
      const code = codes[id] ?? BUILT_IN_PERCENTS[id] ??
        (BUILT_IN_DATE.test(id) ? "d" : "");
      formats.push(formatOf(code.replace(LITERAL, ""), epoch));
    },
  });
  return formats;
}

/** A number stays as it was saved, but a percentage is rounded as it is shown. */
function formatOf(code: string, epoch: number): NumberFormat {
  if (/[dmyhs]/i.test(code.replace(/standard/i, ""))) {
    return (days) => new Date(epoch + Math.round(days * DAY_MS)).toJSON() ?? "";
  }
  const percent = /(?:\.([0#?]+))?\s*%/.exec(code);
  if (percent === null) return String;
  const scale = 10 ** (percent[1]?.length ?? 0);
  return (value) => {
    const units = Math.round(
      Number(Math.abs(100 * scale * value).toPrecision(15)),
    );
    return `${Math.sign(value) * units / scale}%`;
  };
}
