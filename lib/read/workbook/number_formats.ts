/**
 * Sorts a workbook's number formats into the few kinds that change what a cell
 * says. Under any other format a number keeps all its digits, so a mark of 7.25
 * that is shown as 7.3 is still 7.25.
 */

import { type Archive, decoded } from "./archive.ts";

/** How a style shows a number. */
export interface NumberFormat {
  /** A time counts as a date. A padded number has zeros before it, as 000042 has. */
  readonly kind: "date" | "padded" | "percent" | "other";
  /** Such as `dd/mm/yyyy`; or, for a built-in date, its ID. */
  readonly code: string | number;
  /** The decimal places to which a percentage is rounded. Unset, it keeps all its digits. */
  readonly places?: number;
}

/** A gradebook's percentages are rounded as they are shown. A matrix's keep every digit. */
export type Percentages = "shown" | "exact";

/** The ranges of IDs that are dates with no code in the file. */
const BUILT_IN_DATES = [[14, 22], [27, 36], [45, 47], [50, 58]];
const BUILT_IN_PERCENTS: Record<string, string> = { 9: "0%", 10: "0.00%" };
/** What shows no part of the number: "text", \x, the spacers _x and *x, and [Red] or [>9]. */
const LITERAL = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;
/** Two zeros before any point, as in 000 or 00-00.0; but not 0.00, #,#00 or 00E+0. */
const PADDED = /^[^.,;e]*0[^.,;e]*0[^,;e]*(?:;|$)/i;
/** A number with a unit after it, as under `00" pts"`, is a mark and not an ID. */
const UNIT = /(?:"[^"]*\p{L}[^"]*"|\\\p{L})(?:;|$)/u;

/** The format of each style, from the styles part. O(the part). */
export async function readFormats(
  archive: Archive,
  path: string,
  percentages: Percentages,
): Promise<NumberFormat[]> {
  const codes = new Map<string, string>(Object.entries(BUILT_IN_PERCENTS));
  const formats: NumberFormat[] = [];
  // Only `numFmts` has the codes, and only `cellXfs` the styles that cells name.
  let section = "";
  await archive.read(path, {
    open(element, attributes) {
      if (/^(?:numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(element)) {
        section = element;
      }
      const { numFmtId: id = "0", formatCode } = attributes();
      if (section === "numFmts" && element === "numFmt") {
        codes.set(id, decoded(formatCode));
      }
      if (section !== "cellXfs" || element !== "xf") return;
      formats.push(
        !codes.has(id) && isBuiltInDate(Number(id))
          ? { kind: "date", code: Number(id) }
          : formatOf(codes.get(id) ?? "", percentages),
      );
    },
  });
  return formats;
}

/** A number with all its digits; but a percentage is rounded if its format has `places`. */
export function numberText(value: number, format?: NumberFormat): string {
  if (format?.kind !== "percent") return String(value);
  // To round to two places of a percent, count in hundredths of one.
  const scale = 10 ** (format.places ?? 0);
  // Fifteen digits drop the product's noise: 100 * 0.285 is 28.499999999999996.
  const scaled = Number(Math.abs(100 * scale * value).toPrecision(15));
  const rounded = format.places === undefined ? scaled : Math.round(scaled);
  return `${Math.sign(value) * rounded / scale}%`;
}

function isBuiltInDate(id: number): boolean {
  return BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last);
}

function formatOf(code: string, percentages: Percentages): NumberFormat {
  // "Standard" is General in German, and its letters would pass for a date's.
  const bare = code.replace(LITERAL, "").replace(/standard/i, "");
  if (/[dmyhs]/i.test(bare)) return { kind: "date", code };
  const percent = /(?:\.([0#?]+))?\s*%/.exec(bare);
  if (percent) {
    const places = percentages === "shown"
      ? percent[1]?.length ?? 0
      : undefined;
    return { kind: "percent", code, places };
  }
  const isPadded = PADDED.test(bare) && !UNIT.test(code);
  return { kind: isPadded ? "padded" : "other", code };
}
