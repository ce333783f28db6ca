/**
 * Sorts a workbook's number formats into the few kinds that change what a cell
 * says. Under any other format a number keeps all its digits, so 7.25 that is
 * shown as 7.3 is still 7.25.
 */

import { type Archive, decoded } from "./archive.ts";

/** How a style shows a number. */
export interface NumberFormat {
  /** A time counts as a date. A padded number has zeros before it, as 000042 has. */
  readonly kind: "date" | "padded" | "percent" | "other";
  /** Such as `dd/mm/yyyy`; or, for a built-in date, its ID. */
  readonly code: string | number;
  /** Set for a percent format, as only some of its sections may be percentages. */
  readonly sections?: readonly Section[];
}

/** `[<=1]0%;0.0` has two sections: one for numbers up to 1, and one for the rest. */
interface Section {
  covers(value: number): boolean;
  /** The decimal places of its percentage, or undefined if it shows none. */
  readonly percentPlaces?: number;
}

/** Whether percentages are rounded as they are shown, or keep every digit. */
export type Percentages = "shown" | "exact";

/** The ranges of IDs that are dates with no code in the file. */
const BUILT_IN_DATES = [[14, 22], [27, 36], [45, 47], [50, 58]];
/** The last two are Thai. */
const BUILT_IN_PERCENTS = { 9: "0%", 10: "0.00%", 67: "0%", 68: "0.00%" };
/** Text in a format: "text", \x, and the spacers _x and *x. */
const LITERAL = /"[^"]*"|[\\_*]./g;
/** A colour, a locale or a condition, such as [Red] or [>9]; but not the hours in [h]:mm. */
const BRACKETED = /\[(?![hms]+\])[^\]]*\]/gi;
const CONDITION = /\[([<>=]{1,2}) *([-+\d.e]+)\]/i;
/** Two zeros before any point, as in 000 or 00-00.0; but not 0.00, #,#00 or 00E+0. */
const PADDED = /^[^.,;e]*0[^.,;e]*0[^,;e]*(?:;|$)/i;
/** A number with a unit after it, as under `00" pts"`, is a mark and not an ID. */
const UNIT = /(?:"[^"]*\p{L}[^"]*"|\\\p{L})(?:;|$)/u;

/** The format of each style, from the styles part. */
export async function readFormats(
  archive: Archive,
  path: string,
): Promise<NumberFormat[]> {
  const codes = new Map<string, string>(Object.entries(BUILT_IN_PERCENTS));
  const formats: NumberFormat[] = [];
  // Only `numFmts` has the codes, and only `cellXfs` the styles that cells name.
  let list = "";
  await archive.read(path, {
    open(element, attributes) {
      if (/^(?:numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(element)) {
        list = element;
      }
      const { numFmtId: id = "0", formatCode } = attributes();
      if (list === "numFmts" && element === "numFmt") {
        codes.set(id, decoded(formatCode));
      }
      if (list !== "cellXfs" || element !== "xf") return;
      formats.push(
        !codes.has(id) && isBuiltInDate(Number(id))
          ? { kind: "date", code: Number(id) }
          : formatOf(codes.get(id) ?? ""),
      );
    },
  });
  return formats;
}

/** A number as text. Under a percent format, 0.846 is "84.6%", or as shown "85%". */
export function numberText(
  value: number,
  format: NumberFormat | undefined,
  percentages: Percentages,
): string {
  const section = format?.sections?.find(({ covers }) => covers(value)) ??
    format?.sections?.[0];
  if (section?.percentPlaces === undefined) return String(value);
  // Fifteen digits drop the product's noise: 100 * 0.285 is 28.499999999999996.
  const times = (factor: number): number =>
    Number((factor * value).toPrecision(15));
  if (percentages === "exact") return `${times(100)}%`;
  const scale = 10 ** section.percentPlaces;
  const units = Math.round(Math.abs(times(100 * scale)));
  return `${Math.sign(value) * units / scale}%`;
}

function isBuiltInDate(id: number): boolean {
  return BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last);
}

function formatOf(code: string): NumberFormat {
  // "Standard" is General in German, and its letters would pass for a date's.
  const withBrackets = code.replace(LITERAL, "").replace(/standard/gi, "#");
  const bare = withBrackets.replace(BRACKETED, "");
  if (/[dmyhs]/i.test(bare)) return { kind: "date", code };
  if (bare.includes("%")) {
    return { kind: "percent", code, sections: sectionsOf(withBrackets) };
  }
  const isPadded = PADDED.test(bare) && !UNIT.test(code);
  return { kind: isPadded ? "padded" : "other", code };
}

/** Those that show the number. One that hides it, as in `0%;;`, says nothing of its scale. */
function sectionsOf(code: string): Section[] {
  // A section for text has an @, and a format has at most three others.
  const parts = code.split(";", 3).filter((part) => !part.includes("@"));
  return parts.flatMap((part, at) => {
    const bare = part.replace(BRACKETED, "");
    if (!/[0#?]|general/i.test(bare)) return [];
    // With no condition of their own, they are for positives, negatives and the rest.
    const usual = at === parts.length - 1 ? "<=>" : [">=", "<"][at];
    const [, signs = usual, bound = "0"] = CONDITION.exec(part) ?? [];
    const percent = /(?:\.([0#?]+))?\s*%/.exec(bare);
    return {
      covers: (value) => signs.includes(compared(value, Number(bound))),
      percentPlaces: percent ? percent[1]?.length ?? 0 : undefined,
    };
  });
}

function compared(value: number, bound: number): "<" | "=" | ">" {
  if (value === bound) return "=";
  return value < bound ? "<" : ">";
}
