/** The rules for labels, which hold for a file's and a caller's alike. */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { quote } from "../wording.ts";

const encoder = new TextEncoder();

/** The labels of a matrix so far, each one present, short and distinct. */
export class Labels {
  readonly list: string[] = [];
  readonly #seen: Set<string> = new Set();

  /** Appends a label, or refuses it. */
  add(label: string, line?: number): void {
    if (label === "") throw unexpected("an empty label", "a name", line);
    const bytes = encoder.encode(label);
    if (bytes.length > LIMITS.nameBytes) {
      throw unexpected(
        `the label ${quote(label)} of ${bytes.length} bytes`,
        `one within the limit of ${LIMITS.nameBytes}`,
        line,
      );
    }
    // A substring keeps the whole text that it was cut from in memory. A copy does not.
    const copy: string = structuredClone(label);
    if (this.#seen.has(copy)) {
      const found = `the label ${quote(label)} repeated`;
      throw unexpected(found, "each label once", line);
    }
    this.#seen.add(copy);
    this.list.push(copy);
  }
}
