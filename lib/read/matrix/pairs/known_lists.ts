/** What is known of lists of pairs: the programs that write them, and what headings mean. */
import { fold } from "../../../typed_text.ts";
import type { Measure } from "../../../island/matrix.ts";

/** What a known writer's list holds. Columns count from 0. */
export interface KnownList {
  readonly names: readonly [number, number];
  /** Absent if the writer gives several measures, so that the user must choose. */
  readonly distance?: number;
  readonly measure?: Measure;
  /** What its similarities go up to. */
  readonly top?: number;
}

/** A writer that is known by its header. */
interface HeadedWriter {
  /** The headings of the two names, and then of the distance. In lower case. */
  readonly headings: readonly [string, string, string?];
  /** Absent for distances. */
  readonly top?: number;
}

/** A writer with no header. It gives two names, the distance, and two more cells. */
interface BareWriter {
  /** Its last two cells, with a space between. */
  readonly ending: RegExp;
  readonly measure: Measure;
  readonly top?: number;
}

const HEADED_WRITERS: readonly HeadedWriter[] = [
  // skani. It also gives each file's first contig, whose name may not be unique.
  { headings: ["ref_file", "query_file", "ani"], top: 100 },
  // sourmash: pairwise, multisearch and prefetch, and then search.
  { headings: ["query_name", "match_name"], top: 1 },
  { headings: ["query_name", "name", "similarity"], top: 1 },
  // dRep's Ndb.csv, in its own spelling.
  { headings: ["querry", "reference", "ani"], top: 1 },
  // pixy.
  { headings: ["pop1", "pop2", "avg_wc_fst"] },
  { headings: ["pop1", "pop2", "avg_hudson_fst"] },
  { headings: ["pop1", "pop2", "avg_dxy"] },
  // pyani, whose percentages are shares, and pyani-plus.
  { headings: ["query id", "subject id", "% identity"], top: 1 },
  { headings: ["#query", "subject", "identity"], top: 1 },
  // PLINK's .genome. It calls DST a distance, but gives 1 for identical samples.
  { headings: ["iid1", "iid2", "dst"], top: 1 },
  // tn93.
  { headings: ["id1", "id2", "distance"] },
];

const BARE_WIDTH = 5;
const BARE_WRITERS: readonly BareWriter[] = [
  // Mash ends with a p-value and the shared hashes, such as 456/1000.
  { ending: /^\S+ \d+\/\d+$/, measure: { kind: "distance", name: "Mash" } },
  // FastANI ends with the fragments that matched, and all the query's.
  {
    ending: /^\d+ \d+$/,
    measure: { kind: "similarity", name: "ANI" },
    top: 100,
  },
];

/** Words in a heading. A distance word wins, as in `jaccard_distance`. */
const DISTANCE =
  /dist(?!ri)|dissim|diverg|fst|dxy|unifrac|bray|^snps?$|^snp diff/;
const SIMILARITY =
  /similar|jaccard|containment|cosine|correlat|kinship|relatedness|\b(?:a[na]i|p?ident(?:ity)?|pi hat|d?ddh|pocp)\b/;
const P_VALUE = /\bp ?val/;

/** Headings of the two names that differ in more than a 1 and a 2. */
const NAME_HEADINGS = [
  "from,to",
  "source,target",
  "query,reference",
  "query,subject",
  "query,target",
  "reference,query",
  "level_0,level_1",
];

/** What the list holds, if a known program wrote it. */
export function writerOf(
  { headings, rows }: {
    readonly headings: readonly string[];
    readonly rows: readonly string[][];
  },
): KnownList | undefined {
  const folded = headings.map(fold);
  for (const { headings: known, top } of HEADED_WRITERS) {
    const columns = known.map((heading = "") => folded.indexOf(heading));
    if (columns.includes(-1)) continue;
    const [a, b, distance] = columns;
    const names = [Math.min(a, b), Math.max(a, b)] as const;
    if (distance === undefined) return { names, top };
    const kind = top ? "similarity" : "distance";
    return {
      names,
      distance,
      measure: { kind, name: headings[distance] },
      top,
    };
  }
  if (headings.length > 0) return;
  const bare = BARE_WRITERS.find(({ ending, top }) =>
    rows.every((cells) =>
      cells.length === BARE_WIDTH && ending.test(cells.slice(-2).join(" ")) &&
      // Whole numbers alone are no sign of a writer: a square has those too.
      (top === undefined || (Number(cells[2]) > top / 2 && /\D/.test(cells[1])))
    )
  );
  return bare && { ...bare, names: [0, 1], distance: 2 };
}

/** What a heading says that its column holds, if it says. */
export function measureOf(heading: string = ""): Measure | undefined {
  const words = fold(heading).replace(/[_.-]/g, " ");
  if (P_VALUE.test(words)) return;
  if (DISTANCE.test(words)) return { kind: "distance", name: heading };
  if (SIMILARITY.test(words)) return { kind: "similarity", name: heading };
}

/** pandas heads a column of values with 0, so that its header looks like a pair. */
export function isPandasHeader(cells: readonly string[]): boolean {
  const names = fold(cells.slice(-3, -1).join());
  return cells.at(-1) === "0" &&
    (names === "," || NAME_HEADINGS.includes(names));
}

/** Whether two headings are those of a pair's names, as `sample1` and `sample2` are. */
export function headNames(first: string = "", second: string = ""): boolean {
  const [a, b] = [fold(first), fold(second)];
  return NAME_HEADINGS.includes(`${a},${b}`) ||
    (a.includes("1") && a.replace(/1(?=[^1]*$)/, "2") === b);
}
