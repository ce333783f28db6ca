/**
 * A matching may be told to avoid the groups of earlier ones, which list their
 * students by name. This finds those students in the roster. A name is looked up
 * exactly, and failing that loosely, so "ADA  li" finds "Ada Li".
 */
import { fold } from "../../fold.ts";
import { unguarded } from "../../formula_guard.ts";
import { unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import { harmless, listed, quote } from "../../wording.ts";
import type { Names } from "./names.ts";

/** Someone in an earlier group: a student's place in the roster, or a name. */
export type Member = number | string;

/** Finds students by name, as typed or as any of the formats prints it. */
export class Directory {
  readonly #exact: Map<string, number[]>;
  readonly #loose: Map<string, number[]>;

  /** O(N). */
  constructor(names: Names) {
    const texts = Array.from({ length: names.size }, (_, k) => names.text(k));
    this.#exact = Map.groupBy(texts.keys(), (k) => texts[k]);
    this.#loose = Map.groupBy(texts.keys(), (k) => looseForm(texts[k]));
  }

  /** Whether any student has this name, in any letter case or spacing. */
  has(name: string): boolean {
    return this.#find(name).length > 0;
  }

  /**
   * The groups as students, and a note on names that nobody has. Refuses a name
   * that several share, with `remedy` as the advice on telling them apart.
   * O(names).
   */
  resolve(
    groups: readonly (readonly Member[])[],
    remedy: string,
    note: Note,
  ): number[][] {
    const unknown = new Set<string>();
    const students = this.studentsIn(groups, () => remedy, unknown);
    if (unknown.size > 0) note(noteOnUnknown(unknown));
    return students;
  }

  /** As `resolve`, but adds the names that nobody has to `unknown`. */
  studentsIn(
    groups: readonly (readonly Member[])[],
    remedy: () => string,
    unknown: Set<string>,
  ): number[][] {
    return groups.map((group) =>
      group.flatMap((member) => {
        if (typeof member === "number") return member;
        const found = this.#find(member);
        if (found.length === 0) unknown.add(member);
        if (found.length <= 1) return found;
        throw unexpected(
          `${quote(member)}, the name of ${found.length} students`,
          `names that part them: ${remedy()}`,
        );
      })
    );
  }

  /** Those with just this name; failing that, those with it in a looser form. */
  #find(name: string): readonly number[] {
    return this.#exact.get(name) ?? this.#loose.get(looseForm(name)) ?? [];
  }
}

/** The note on names that nobody has. */
export function noteOnUnknown(names: Iterable<string>): string {
  const quoted = Array.from(names, quote);
  return `no student to be matched is named ${listed(quoted)}`;
}

/**
 * A form in which a name equals any printed version of it. CSV prints `=ada` as
 * `'=ada`, and a control character is printed as a space or an escape.
 */
function looseForm(name: string): string {
  return fold(harmless(unguarded(name).replace(/[\t\n]/g, " ")));
}
