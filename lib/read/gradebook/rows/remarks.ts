/** Counts the rows of a gradebook that were left out or taken with a doubt, for a note on each kind. */
import { typed } from "../../../fold.ts";
import { unexpected } from "../../../input_error.ts";
import { LIMITS } from "../../../limits.ts";
import { joinList } from "../../../lists.ts";
import { option } from "../../../options.ts";
import { noteOnRounding } from "../../../rivals/roster/marks.ts";
import type { Roster } from "../../../rivals/roster/roster.ts";
import { grouped, listed, plural, quote } from "../../../wording.ts";

const SHOWN_LINES = 50;

/** Rows of one kind: how many there are, and the first of them. */
class Tally {
  count: number = 0;
  readonly #shown: string[] = [];

  /** Refuses more rows than there may be students. */
  add(line: number, label?: string): void {
    if (++this.count <= SHOWN_LINES) {
      this.#shown.push(label ? `${line} (${quote(label)})` : `${line}`);
    }
    if (this.count <= LIMITS.students) return;
    const wanted = `no more than the limit of ${grouped(LIMITS.students)}`;
    throw unexpected("too many rows left out", wanted, line);
  }

  /** "lines 4 and 5". */
  lines(): string {
    const more = this.count - this.#shown.length;
    const items = more > 0 ? [...this.#shown, `${more} more`] : this.#shown;
    return `line${this.count === 1 ? "" : "s"} ${listed(items, Infinity)}`;
  }
}

/** How each kind of row is reported, given how many there are. */
const REPORTS = {
  absent: (count: number): string =>
    `left out ${plural(count, "student")} with a blank or absent mark`,
  ungrouped: (count: number): string =>
    `left out ${
      plural(count, "student")
    } with a blank or missing class or side`,
  excluded: (count: number): string =>
    `left out ${plural(count, "row")} as asked`,
  nameless: (count: number): string =>
    `left out ${plural(count, "row")} with no name`,
  notStudents: (count: number): string =>
    `left out ${plural(count, "row")} that ${
      count === 1 ? "is no student" : "are no students"
    }`,
  negative: (): string =>
    `took marks below zero as they stand, though one such as -1 may be a code for ${
      option("absent")
    }`,
  maxOrMin: (): string =>
    "took for a student what may be a highest or lowest mark",
};

/** The rows that were left out, or taken with a doubt. */
export class Remarks {
  readonly #tallies: Map<keyof typeof REPORTS, Tally> = new Map();

  /** Whether there was a row of this kind. */
  has(kind: keyof typeof REPORTS): boolean {
    return this.#tallies.has(kind);
  }

  /** Counts a row of this kind. A `label` is shown beside its line. */
  add(kind: keyof typeof REPORTS, line: number, label?: string): void {
    if (!this.#tallies.has(kind)) this.#tallies.set(kind, new Tally());
    this.#tallies.get(kind)?.add(line, label);
  }

  /** A note for each kind of row that there was, and for rounding. */
  notes({ isRounded, places }: Roster): string[] {
    const notes = Array.from(
      this.#tallies,
      ([kind, tally]) => `${REPORTS[kind](tally.count)}, on ${tally.lines()}`,
    );
    return isRounded ? [...notes, noteOnRounding(places)] : notes;
  }
}

/** The option that leaves out the row with this name. */
export function optionToExclude(name: string): string {
  return option("exclude", joinList([typed(name)]));
}
