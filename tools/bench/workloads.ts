/** Seeded inputs, a line at a time, so that none has to fit in memory. */
import { Random, times } from "../../tests/support/random.ts";
import { rowsOf, type Tree } from "../../tests/support/trees.ts";

/** `trimmed` has no trailing zeros, and `long` has 16 places. They and `quoted` are CSV. */
export type MatrixStyle =
  | "contest"
  | "decimal"
  | "csv"
  | "trimmed"
  | "long"
  | "quoted"
  | "pairs";
export type Naming = "sorted" | "shuffled" | "repeated";
/** Makes student k's marks. */
export type Marks = (random: Random, k: number) => number[];

/** A label for each leaf. */
export function labelsOf({ size }: Tree): string[] {
  return times(size, (leaf) => `t${leaf + 1}`);
}

/** The tree's distances. Except in the contest's format, they are in thousandths. */
export function* matrixLines(
  tree: Tree,
  style: MatrixStyle,
): Generator<string> {
  const labels = labelsOf(tree);
  const isCounted = style === "contest" || style === "decimal";
  if (style !== "pairs") {
    yield isCounted ? String(tree.size) : `,${labels.join()}`;
  }
  const spellings: string[] = [];
  const spell = (cell: number): string =>
    spellings[cell] ??= style === "trimmed"
      ? String(cell / 1000)
      : (cell / 1000).toFixed(style === "long" ? 16 : 6);
  let leaf = 0;
  for (const row of rowsOf(tree)) {
    const label = labels[leaf++];
    if (style === "contest") yield row.join(" ");
    else if (style === "decimal") {
      yield `${label.padEnd(10)} ${row.map(spell).join(" ")}`;
    } else if (style === "quoted") {
      yield `"${[label, ...row.map(spell)].join('","')}"`;
    } else if (style !== "pairs") yield `${label},${row.map(spell).join()}`;
    else {
      yield* times(leaf - 1, (k) => `${labels[k]}\t${label}\t${spell(row[k])}`);
    }
  }
}

/** Marks out of 150 around 95, which share one ability, in `steps` a point. */
export function bell(subjects: number, steps: number = 1): Marks {
  return (random) => {
    const ability = 95 + 16 * random.gauss();
    return times(subjects, () => {
      const mark = Math.round(steps * (ability + 12 * random.gauss())) / steps;
      return Math.min(150, Math.max(0, mark));
    });
  };
}

/** Students in the contest's format or, given a `header`, as CSV. */
export function* studentLines(
  count: number,
  marks: Marks,
  naming: Naming = "sorted",
  header?: string,
): Generator<string> {
  // Apart, so that the marks are the same under every naming.
  const [forMarks, forNames] = [new Random(1), new Random(2)];
  const width = Math.ceil(Math.log(count) / Math.log(36));
  yield header ?? String(count);
  for (let k = 0; k < count; k++) {
    const rank = naming === "sorted"
      ? k
      : forNames.int(0, naming === "repeated" ? 999 : count - 1);
    const name = rank.toString(36).padStart(width, "0") +
      (naming === "repeated"
        ? ""
        : "xyzw".slice(0, forNames.int(0, 8 - width)));
    yield [name, ...marks(forMarks, k)].join(header ? "," : " ");
  }
}
