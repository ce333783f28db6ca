/**
 * Marks a figure's clusters. Each cluster of several samples has a colour and a
 * numbered badge, and a sample that is alone is grey. Where all samples are in
 * one cluster there is nothing to tell apart, and so nothing is marked.
 */

import { plural } from "../../wording.ts";
import { type Clusters, sizesOf } from "../clusters/linkage.ts";
import {
  type Block,
  INK,
  rounded,
  ROW_HEIGHT,
  text,
  TEXT_SIZE,
  widthOf,
} from "./svg.ts";

/**
 * Each is dark enough to read against white. They are reused, so only its
 * number identifies a cluster.
 */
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
const GREY = "#687076";
/** Clusters are numbered from 1, so this one has no badge. */
const NO_CLUSTER = 0;
const NUMBER_SIZE = 10;
const BADGE_GAP = 4;
/** A legend with more entries than this is set in columns. */
const LEGEND_ROWS = 8;
const LEGEND_COLUMNS = 3;
const COLUMN_WIDTH = 230;

/** Where a label starts, and the height of its middle. */
interface Place {
  readonly x: number;
  readonly y: number;
}

/** The marks of one figure. */
export class ClusterKey {
  /** The size of each cluster that has a badge, by rising cluster number. */
  readonly #sizes: ReadonlyMap<number, number>;
  /** How many samples are marked as alone. */
  readonly #alone: number;
  readonly #badgeWidth: number;

  constructor(clusters: Clusters = []) {
    const sizes = sizesOf(clusters);
    const marked = sizes.size > 1 ? [...sizes].sort(([a], [b]) => a - b) : [];
    this.#sizes = new Map(marked.filter(([, size]) => size > 1));
    this.#alone = marked.length - this.#sizes.size;
    const highest = String(Math.max(0, ...this.#sizes.keys()));
    this.#badgeWidth = Math.ceil(widthOf(highest, NUMBER_SIZE)) + 8;
  }

  /** The room that the cluster's badge takes, if it has one. */
  roomFor(cluster: number = NO_CLUSTER): number {
    return this.#sizes.has(cluster) ? this.#badgeWidth + BADGE_GAP : 0;
  }

  /**
   * Draws the cluster's badge, and then the label in its colour, with the SVG
   * class `kind`.
   */
  marked(
    kind: string,
    label: string,
    cluster: number | undefined,
    place: Place,
  ): string {
    if (cluster === undefined || !this.#sizes.has(cluster)) {
      const fill = this.#alone > 0 ? GREY : INK;
      return text(kind, label, { ...place, fill });
    }
    const fill = COLOURS[(cluster - 1) % COLOURS.length];
    const x = place.x + this.roomFor(cluster);
    return this.#badge(cluster, fill, place) +
      text(kind, label, { ...place, x, fill });
  }

  /** An entry for each cluster of several, and below those one for all who are alone. */
  legend(): Block {
    const { size: count } = this.#sizes;
    const columns = count > LEGEND_ROWS ? LEGEND_COLUMNS : 1;
    let rows = Math.ceil(count / columns);
    const entries = [...this.#sizes].map(([cluster, size], at) => ({
      cluster,
      label: `cluster ${cluster}: ${size} samples`,
      column: Math.floor(at / rows),
      row: at % rows,
    }));
    if (this.#alone > 0) {
      const label = `no number: ${plural(this.#alone, "sample")} alone`;
      entries.push({ cluster: NO_CLUSTER, label, column: 0, row: rows });
      rows++;
    }
    const elements: string[] = [];
    let width = 0;
    for (const { cluster, label, column, row } of entries) {
      const x = column * COLUMN_WIDTH;
      const y = (row + 1.5) * ROW_HEIGHT;
      elements.push(this.marked("legend", label, cluster, { x, y }));
      const end = x + this.roomFor(cluster) + widthOf(label, TEXT_SIZE);
      width = Math.max(width, end);
    }
    return { width, height: (rows + 1) * ROW_HEIGHT, elements };
  }

  #badge(cluster: number, fill: string, { x, y }: Place): string {
    const width = this.#badgeWidth;
    const number = text("number", String(cluster), {
      x: width / 2,
      "font-size": NUMBER_SIZE,
      "font-weight": "bold",
      "text-anchor": "middle",
      fill: "#fff",
    });
    return `<g class="cluster" transform="translate(${rounded(x)} ${y})">` +
      `<rect y="-7" width="${width}" height="14" rx="4" fill="${fill}"/>` +
      `${number}</g>`;
  }
}
