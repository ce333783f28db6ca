/** What a figure says of itself: its caption, its axis and its legend. */
import { assert, assertEquals, assertThrows } from "@std/assert";
import { formatIsland, InputError, reconstructIsland } from "../../../mod.ts";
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

Deno.test("a caption says that cells were filled, if any were", () => {
  const holed = WHOLE.with(0, [0, 3, 7, NaN]).with(3, [NaN, 9, 5, 0]);
  const sentence =
    "The matrix had 2 missing cells, filled with the distance 8.";
  assert(captionIn(draw({ missing: 8 }, holed)).endsWith(sentence));
  assertEquals(draw({ missing: 8 }), draw({}));
});

Deno.test("a figure around a sample marks it, and counts its cluster without the outgroup", () => {
  const svg = draw({ clusters: 5, around: "ash", outgroup: "oak" });
  assertEquals(
    captionIn(svg),
    "Additive tree of 3 samples, rooted on the outgroup oak. Cluster 2 by " +
      "single linkage, at distances up to 5, has 2 samples. It is that of ash, in bold.",
  );
  assertEquals(svg.match(/(?<=font-weight="bold"[^>]*>)[^<]*/g), ["ash"]);
});

Deno.test("an island draws the same after a trip through JSON", () => {
  const identities = WHOLE.map((row) => row.map((cell) => 100 - cell));
  identities[0][3] = identities[3][0] = 0;
  const cases = [
    [{ outgroup: "elm", clusters: 3 }],
    [{ binary: true }],
    [{ method: "nj", midpoint: true }],
    [{ method: "upgma", linkage: "average", clusters: [4] }],
    [{ clusters: 5, around: "ash", outgroup: "oak" }],
    [{ clusters: 3, previous: [["sample", "cluster"], ["elm", 70]] }],
    [{ method: "bme", similarity: 100, missing: 25 }, identities],
  ];
  for (const [options, matrix] of cases) {
    const island = islandOf(options, matrix);
    for (const json of [JSON.stringify(island), formatIsland(island, "json")]) {
      for (const format of ["phylogram", "cladogram"]) {
        assertEquals(
          formatIsland(JSON.parse(json), format),
          formatIsland(island, format),
        );
      }
    }
  }
});

Deno.test("a caption follows a caller's labels, and says less with no provenance", () => {
  const island = islandOf({ outgroup: "elm", clusters: 3 });
  const captionWith = (change) =>
    captionIn(formatIsland({ ...island, ...change }, "phylogram"));
  assertEquals(
    captionWith({ labels: ["A", "B", "C", "D"] }),
    captionWith({}).replace("elm", "A"),
  );
  assertEquals(
    captionWith({ provenance: undefined }),
    "Additive tree of 4 samples, rooted. 3 clusters.",
  );
  const faulty = [null, { around: 5 }, { outgroup: 1 }, { thresholds: ["<"] }];
  for (const provenance of faulty) {
    assertThrows(() => captionWith({ provenance }), InputError, "provenance");
  }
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
