import { fold } from "../../fold.ts";
import { unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import { harmless, listed, quote } from "../../wording.ts";
import type { Names } from "./names.ts";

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

  /** Those with just this name; failing that, those with it in any letter case or spacing. */
  find(name: string): readonly number[] {
    return this.#exact.get(name) ?? this.#loose.get(looseForm(name)) ?? [];
  }

  /**
   * The groups as students, and a note on names that nobody has. Refuses a name
   * that several share, and says that `remedy` would part them. O(names).
   */
  resolve(
    groups: readonly (readonly (string | number)[])[],
    remedy: string,
    note: Note,
  ): number[][] {
    const unknown = new Set<string>();
    const resolved = groups.map((group) =>
      group.flatMap((member) => {
        if (typeof member === "number") return member;
        const found = this.find(member);
        if (found.length === 0) unknown.add(quote(member));
        if (found.length <= 1) return found;
        throw unexpected(
          `${quote(member)}, the name of ${found.length} students`,
          `names that part them: ${remedy}`,
        );
      })
    );
    if (unknown.size > 0) {
      note(`no student to be matched is named ${listed([...unknown])}`);
    }
    return resolved;
  }
}

/** CSV guards a formula with an apostrophe, and all formats spell controls out. */
function looseForm(name: string): string {
  return fold(
    harmless(name.replace(/(?<=^|[;\t\n])'/g, "").replace(/[\t\n]/g, " ")),
  );
}
