/** What a figure says of itself: its caption, its axis and its legend. */
import { assert, assertEquals } from "@std/assert";
import { formatIsland, reconstructIsland } from "../../../mod.ts";
import { NAMES, WHOLE } from "../../support/matrices.ts";
import { Random, times } from "../../support/random.ts";

const islandOf = (options, matrix = WHOLE) =>
  reconstructIsland(matrix, { labels: NAMES, ...options });
const draw = (options, matrix) =>
  formatIsland(islandOf(options, matrix), "phylogram");
const captionIn = (svg) =>
  svg.match(/(?<=class="caption"[^>]*>)[^<]*/g).join(" ");

Deno.test("a caption gives the method, the rooting and the clusters", () => {
  const unrooted = "of 4 samples, unrooted, and drawn from its midpoint.";
  const cases = [
    [{}, `Additive tree ${unrooted}`],
    [{ method: "nj", binary: true }, `Neighbour-joining tree ${unrooted}`],
    [
      { method: "bme", midpoint: true, clusters: 3 },
      "Balanced minimum evolution tree of 4 samples, rooted at its midpoint. " +
      "3 clusters by single linkage, at distances up to 3.",
    ],
    [
      { method: "upgma", clusters: 8, linkage: "average" },
      "UPGMA tree of 4 samples, rooted at its last merge. All are in one " +
      "cluster by average linkage, at mean distances up to 8.",
    ],
    [
      { labels: ["a", "b", "<c>\n", "x/d.fa"], outgroup: ["<c>\n", "d"] },
      "Additive tree of 4 samples, rooted on the outgroup " +
      "&lt;c&gt;\\u000a and x/d.fa.",
    ],
  ];
  for (const [options, caption] of cases) {
    assertEquals(captionIn(draw(options)), caption);
  }
  const similarities = WHOLE.map((row) => row.map((cell) => 100 - cell));
  assertEquals(
    captionIn(draw({ similarity: 100 }, similarities)),
    `Additive tree ${unrooted} A distance is 100 less the similarity.`,
  );
});

Deno.test("a copy of an island keeps as much of its caption as is known to hold", () => {
  const island = islandOf({ outgroup: "elm", clusters: 3 });
  const captionOf = (copy) => captionIn(formatIsland(copy, "phylogram"));
  assertEquals(
    captionOf({ ...island, labels: ["A", "B", "C", "D"] }),
    captionOf(island).replace("elm", "A"),
  );
  const copies = [
    JSON.parse(formatIsland(island, "json")),
    { ...island, clusters: [2, 3, 1, 1] },
  ];
  for (const copy of copies) {
    assertEquals(
      captionOf(copy),
      "Additive tree of 4 samples, rooted. 3 clusters.",
    );
  }
  assertEquals(
    Reflect.ownKeys(island),
    ["seaside", "labels", "borders", "root", "clusters"],
  );
});

Deno.test("a UPGMA phylogram's forks and cut stand at their distances on its axis", () => {
  for (const unit of [1, 0.01, 1e5]) {
    const matrix = WHOLE.map((row) => row.map((cell) => cell * unit));
    const options = { method: "upgma", linkage: "average", clusters: 4 * unit };
    const svg = draw(options, matrix);
    const numbers = (pattern) => svg.match(pattern).map(Number);
    const xs = numbers(/(?<="tick" d="M)\S+/g);
    const ticks = numbers(/(?<=<text class="tick"[^>]*>)[^<]*/g);
    const distanceAt = (x) =>
      (x - xs[0]) / (xs.at(-1) - xs[0]) * ticks.at(-1) / unit;
    assertEquals(ticks[0], 0);
    const forks = numbers(/(?<="branch".*M)\S+(?= \S+V)/g);
    assertEquals(forks.map(distanceAt).sort(), [3, 5, 8]);
    assertEquals(numbers(/(?<="cut" d="M)\S+/g).map(distanceAt), [4]);
  }
});

Deno.test("the axis needs level leaves, and the cut needs average linkage", () => {
  const partsOf = (options) =>
    ["scale", "axis", "cut"].filter((part) =>
      draw(options).includes(`class="${part}"`)
    );
  const average = { clusters: 4, linkage: "average" };
  assertEquals(partsOf({ method: "upgma", clusters: 4 }), ["axis"]);
  assertEquals(partsOf({ method: "upgma", ...average, clusters: 9 }), ["axis"]);
  assertEquals(partsOf({ method: "upgma", outgroup: "elm" }), ["scale"]);
  assertEquals(partsOf({ method: "nj", ...average }), ["scale"]);
  for (const matrix of [[[0]], [[0, 0], [0, 0]], [[0, 1e-320], [1e-320, 0]]]) {
    const options = { method: "upgma", labels: undefined, ...average };
    assert(!/NaN|Infinity|undefined/.test(draw(options, matrix)));
  }
});

Deno.test("each leaf has its own cluster's badge, and the legend has each cluster in its own place", () => {
  const random = new Random(1);
  const places = times(90, () => random.int(0, 40));
  const matrix = places.map((a) => places.map((b) => Math.abs(a - b)));
  const island = reconstructIsland(matrix, { method: "upgma", clusters: 0 });
  const sizeOf = (cluster) =>
    island.clusters.filter((one) => one === cluster).length;
  const svg = formatIsland(island, "cladogram");
  const marked = (kind) => [
    ...svg.matchAll(
      RegExp(
        `(?:>(\\d+)</text></g>)?<text class="${kind}" x="(\\S+)" y="(\\S+)".*>(.+)<`,
        "g",
      ),
    ),
  ];
  assertEquals(marked("leaf").length, 90);
  for (const [, badge, , , leaf] of marked("leaf")) {
    const cluster = island.clusters[leaf - 1];
    assertEquals(badge, sizeOf(cluster) > 1 ? `${cluster}` : undefined);
  }
  const legend = marked("legend");
  const [, , , lastY, lastText] = legend.pop();
  const alone = island.clusters.filter((one) => sizeOf(one) === 1).length;
  assertEquals(lastText, `no number: ${alone} samples alone`);
  assertEquals(legend.length + alone, Math.max(...island.clusters));
  assertEquals(
    new Set(legend.map(([, , x, y]) => `${x} ${y}`)).size,
    legend.length,
  );
  for (const [, badge, , y, text] of legend) {
    assertEquals(text, `cluster ${badge}: ${sizeOf(+badge)} samples`);
    assert(+y < +lastY);
  }
});
