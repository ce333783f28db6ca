/** What a gradebook's owner should be told of the reading. */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import { grouped, listed, plural, quote } from "../../wording.ts";
import type { Columns } from "./columns.ts";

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

/** The rows that were left out, or taken with a doubt. */
export class Remarks {
  readonly absent: Tally = new Tally();
  readonly notStudents: Tally = new Tally();
  readonly negative: Tally = new Tally();
  readonly doubtful: Tally = new Tally();

  /** A note for each kind of row that there was, and for rounding. */
  notes({ isRounded, places }: Roster): string[] {
    const { absent, notStudents, negative, doubtful } = this;
    const notes: [Tally, string][] = [
      [
        absent,
        `left out ${
          plural(absent.count, "student")
        } with a blank or absent mark`,
      ],
      [
        notStudents,
        `left out ${plural(notStudents.count, "row")} that ${
          notStudents.count === 1 ? "is no student" : "are no students"
        }`,
      ],
      [
        negative,
        "took marks below zero as they stand, though -1 can mean absent",
      ],
      [doubtful, "took for a student what may be a highest or lowest mark"],
    ];
    const rounding =
      `rounded the marks to ${plural(places, "decimal place")}, ` +
      "as they have more digits than exact arithmetic holds";
    return [
      ...notes.filter(([{ count }]) => count > 0)
        .map(([tally, note]) => `${note}, on ${tally.lines()}`),
      ...isRounded ? [rounding] : [],
    ];
  }
}

/** Where the header is, and which columns were read. */
export function noteOnColumns(columns: Columns): string {
  const { header: { line, lastLine, headings } } = columns;
  const kinds = {
    names: columns.name,
    marks: columns.subjects,
    classes: columns.within,
    sides: columns.across,
  };
  const sources = Object.entries(kinds).flatMap(([kind, chosen]) => {
    if (chosen.length === 0) {
      return kind === "names" ? "names from line numbers" : [];
    }
    return `${kind} from ${
      listed(chosen.map((at) => quote(headings[at])), Infinity)
    }`;
  });
  const lines = line === lastLine
    ? `line ${line}`
    : `lines ${line} and ${lastLine}`;
  return `header on ${lines}: ${sources.join(", ")}`;
}
