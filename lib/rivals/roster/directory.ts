/**
 * Finds students by the names that earlier groups give them. A name is looked up
 * exactly, and failing that loosely, so "ADA  li" finds "Ada Li".
 */
import { fold } from "../../typed_text.ts";
import { unguarded } from "../../formula_guard.ts";
import { type InputError, unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import { harmless, listed, quote } from "../../wording.ts";
import type { Names } from "./names.ts";

/** Finds students by name, as typed or as any of the formats prints it. */
export class Directory {
  readonly #exact: Map<string, number[]>;
  readonly #loose: Map<string, number[]>;

  constructor(names: Pick<Names, "size" | "text">) {
    const texts = Array.from({ length: names.size }, (_, k) => names.text(k));
    this.#exact = Map.groupBy(texts.keys(), (k) => texts[k]);
    this.#loose = Map.groupBy(texts.keys(), (k) => looseForm(texts[k]));
  }

  /** The numbers of all who have this name. */
  find(name: string): readonly number[] {
    return this.#exact.get(name) ?? this.#loose.get(looseForm(name)) ?? [];
  }

  /**
   * The groups with a number for each name, and a note on names that nobody has.
   * Refuses a name that several share, with `remedy` as the way to part them.
   */
  resolve(
    groups: readonly (readonly (number | string)[])[],
    remedy: string,
    note: Note,
  ): number[][] {
    const unknown = new Set<string>();
    const students = groups.map((group) =>
      group.flatMap((member) => {
        if (typeof member === "number") return member;
        const found = this.find(member);
        if (found.length > 1) throw sharedName(member, found.length, remedy);
        if (found.length === 0) unknown.add(member);
        return found;
      })
    );
    if (unknown.size > 0) note(noteOnUnknown(unknown));
    return students;
  }
}

/** The refusal of a name that `count` students have. */
export function sharedName(
  name: string,
  count: number,
  remedy: string,
): InputError {
  return unexpected(
    `${quote(name)}, the name of ${count} students`,
    `names that part them: ${remedy}`,
  );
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
