// deno-lint-ignore-file no-import-prefix -- by URL there is no import map
/** Dates, times and padded numbers as a spreadsheet shows them. */
import {
  format,
  getFormatFromId,
  isValidFormat,
  parseValue,
} from "npm:numfmt@4.1.5";
import type { NumberFormat } from "./number_formats.ts";

const DAYS_FROM_1900_TO_1904 = 1462;
/** As `[h]:mm` is: a length of time, which no calendar shifts. */
const DURATION = /\[(?:h+|m+|s+)\]/i;

/** Formats the cells of one workbook. */
export class Display {
  readonly #isFrom1904: boolean;
  /** By format and saved value. Dates repeat, and formatting one takes 8 µs. */
  readonly #known: Map<NumberFormat, Map<string, string | undefined>> =
    new Map();

  constructor(isFrom1904: boolean) {
    this.#isFrom1904 = isFrom1904;
  }

  /** Needs a date or a padded format. Undefined if the cell should stay as it was saved. */
  textOf(saved: string, numberFormat: NumberFormat): string | undefined {
    const texts = this.#known.get(numberFormat) ?? new Map();
    this.#known.set(numberFormat, texts);
    if (!texts.has(saved)) texts.set(saved, this.#format(saved, numberFormat));
    return texts.get(saved);
  }

  #format(saved: string, numberFormat: NumberFormat): string | undefined {
    const code = codeOf(numberFormat);
    if (!isValidFormat(code)) return;
    if (numberFormat.kind === "padded") return padded(code, Number(saved));
    const days = this.#daysIn(saved, code);
    return days === undefined ? undefined : format(code, days);
  }

  /** From 1900, as the library counts. A few writers save `2012-03-04T09:05:00`. */
  #daysIn(saved: string, code: string): number | undefined {
    if (Number.isFinite(Number(saved))) {
      const isShifted = this.#isFrom1904 && !DURATION.test(code);
      return Number(saved) + (isShifted ? DAYS_FROM_1900_TO_1904 : 0);
    }
    const days = parseValue(saved.replace(/[TZ]/g, " ").trim())?.value;
    return typeof days === "number" ? days : undefined;
  }
}

/**
 * The built-in short date follows the computer that opens the file, so the file
 * does not say whether day or month comes first. ISO's order misleads nobody.
 */
function codeOf({ code }: NumberFormat): string {
  if (typeof code === "string") return code;
  return getFormatFromId(code).replace("m/d/yyyy", "yyyy-mm-dd");
}

/** Undefined where the format would round the number, or disguise its sign. */
function padded(code: string, value: number): string | undefined {
  if (!(value >= 0)) return;
  const text = format(code, value);
  const isRounded = !Number.isInteger(value) && Number(text) !== value;
  return isRounded ? undefined : text;
}
