import { plural } from "../../wording.ts";
import { rounded, widthOf } from "./svg.ts";

/** Dark enough for text on white, and for white text. They repeat, and the numbers do not. */
const COLOURS = [
  "#0067a5",
  "#c44500",
  "#00795a",
  "#a3407c",
  "#7d6400",
  "#5b3fa8",
  "#b3182b",
  "#24707f",
];
const ALONE = "#687076";
const NUMBER_SIZE = 10;

/** Marks a figure's clusters by a colour and a numbered badge. A sample alone is grey, with none. */
export class ClusterKey {
  /** A line for each cluster of several, and one for all who are alone. */
  readonly legend: readonly {
    readonly cluster: number;
    readonly text: string;
  }[];
  /** The clusters up to this number have several samples. */
  readonly #shared: number;
  readonly #width: number;

  /** `clusters` are by sample, from 1, largest first. O(n). */
  constructor(clusters: readonly number[]) {
    const sizes: number[] = [];
    for (const cluster of clusters) {
      sizes[cluster - 1] = (sizes[cluster - 1] ?? 0) + 1;
    }
    const shared = sizes.filter((size) => size > 1);
    const alone = sizes.length - shared.length;
    this.#shared = shared.length;
    this.#width = Math.ceil(widthOf(String(shared.length), NUMBER_SIZE)) + 8;
    this.legend = [
      ...shared.map((size, at) => `cluster ${at + 1}: ${size} samples`),
      ...alone > 0
        ? [`no number: ${plural(alone, "sample")} with no other in reach`]
        : [],
    ].map((text, at) => ({ cluster: at + 1, text }));
  }

  /** Nothing, if the figure has no clusters. */
  colourOf(cluster?: number): string | undefined {
    if (cluster === undefined) return;
    return cluster > this.#shared
      ? ALONE
      : COLOURS[(cluster - 1) % COLOURS.length];
  }

  /** The room that its badge takes. */
  roomFor(cluster: number = Infinity): number {
    return cluster > this.#shared ? 0 : this.#width + 4;
  }

  /** The badge, starting at `x` and centred on `y`. */
  badge(cluster: number | undefined, x: number, y: number): string {
    if (this.roomFor(cluster) === 0) return "";
    const width = this.#width;
    return `<g class="cluster" transform="translate(${rounded(x)} ${y})">` +
      `<rect y="-7" width="${width}" height="14" rx="4" fill="${
        this.colourOf(cluster)
      }"/>` +
      `<text x="${
        width / 2
      }" dy="0.35em" font-size="${NUMBER_SIZE}" font-weight="bold" text-anchor="middle" fill="#fff">${cluster}</text></g>`;
  }
}
