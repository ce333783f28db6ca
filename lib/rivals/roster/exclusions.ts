/**
 * Leaves out the students that `--exclude` names, and reports the names that
 * matched nobody. "Li, Na" may be one name or two, so it is looked up both ways.
 */
import { range } from "../../arrays.ts";
import { fold, splitList } from "../../typed_text.ts";
import { unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { reordered, type Roster } from "./roster.ts";

/** The names that a user wants left out, in any letter case; or, under `include`, kept in. */
export class Exclusions {
  readonly #lists: readonly string[];
  readonly #option: string;
  /** Each list, and each of its items, folded. */
  readonly #names: ReadonlySet<string>;
  /** Those of them that a row has had. */
  readonly #matched: Set<string> = new Set();

  /** Each of the `lists` is one name, or several with commas between. */
  constructor(lists: readonly string[], name: string = "exclude") {
    this.#option = name;
    this.#lists = lists;
    this.#names = new Set([...lists, ...lists.flatMap(itemsOf)].map(fold));
  }

  /** Whether a row's name, or else its label, is among them. If so, it is recorded as matched. */
  match(name: string, label: string = name): boolean {
    if (this.#names.size === 0) return false;
    const folded = fold(name);
    if (!this.#names.has(folded)) return label !== name && this.match(label);
    this.#matched.add(folded);
    return true;
  }

  /** A note on the names that matched no row, if there are any. */
  notes(): string[] {
    const isUnmatched = (name: string): boolean =>
      !this.#matched.has(fold(name));
    const items = this.#lists.filter(isUnmatched).flatMap(itemsOf);
    const names = Array.from(new Set(items.filter(isUnmatched)), quote);
    if (names.length === 0) return [];
    return [`${option(this.#option)}: no row is named ${listed(names)}`];
  }

  /** The roster without them. Refuses to leave nobody. */
  from(roster: Roster, note: Note): Roster {
    const kept = range(0, roster.size).filter((k) =>
      !this.match(roster.names.text(k))
    );
    if (kept.length === 0 && roster.size > 0) {
      const found = `no student left after ${option("exclude")}`;
      throw unexpected(found, "at least one");
    }
    this.notes().forEach((text) => note(text));
    return reordered(roster, kept);
  }
}

function itemsOf(list: string): string[] {
  return splitList(list).filter(Boolean);
}
