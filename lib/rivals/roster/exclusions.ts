/**
 * Leaves out the students that `--exclude` names, and reports the names that
 * matched nobody. "Li, Na" may be one name or two, so it is looked up both ways.
 */
import { range } from "../../arrays.ts";
import { fold } from "../../fold.ts";
import { splitList } from "../../lists.ts";
import { type Note, option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { reordered, type Roster } from "./roster.ts";

/** The names that a user wants left out, in any letter case. */
export class Exclusions {
  /** For each folded name, the items that a match uses up: "li, na" uses both "Li" and "Na". */
  readonly #itemsByName: Map<string, string[]> = new Map();
  /** The items that no row has matched yet. */
  readonly #unused: Set<string> = new Set();

  /** Each of the `lists` is one name, or several with commas between. */
  constructor(lists: readonly string[]) {
    for (const list of lists) {
      const items = splitList(list).filter(Boolean);
      this.#itemsByName.set(fold(list), [...items]);
      for (const name of items) this.#itemsByName.set(fold(name), [name]);
      for (const name of items) this.#unused.add(name);
    }
  }

  /** Whether the name is among them. If so, it counts as used. */
  has(name: string): boolean {
    const items = this.#itemsByName.size > 0
      ? this.#itemsByName.get(fold(name))
      : undefined;
    items?.forEach((one) => this.#unused.delete(one));
    return items !== undefined;
  }

  /** A note on the names that matched no row, if there are any. */
  notes(): string[] {
    if (this.#unused.size === 0) return [];
    return [
      `${option("exclude")}: no row is named ${
        listed([...this.#unused].map(quote))
      }`,
    ];
  }

  /** The roster without them. O(N). */
  from(roster: Roster, note: Note): Roster {
    const kept = range(0, roster.size).filter((k) =>
      !this.has(roster.names.text(k))
    );
    this.notes().forEach((text) => note(text));
    return reordered(roster, kept);
  }
}
