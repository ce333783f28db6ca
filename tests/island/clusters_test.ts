import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import {
  formatIsland,
  InputError,
  islandFromRows,
  readIsland,
  reconstructIsland,
} from "../../mod.ts";
import { matrixOf } from "../support/files.ts";
import { Random, times } from "../support/random.ts";
import { binaryTree } from "../support/trees.ts";

/** Symmetric, with whole cells from 1 to `spread`. */
function someMatrix(random, size, spread) {
  const cells = times(size, () => times(size, () => random.int(1, spread)));
  return times(
    size,
    (a) =>
      times(size, (b) => a === b ? 0 : cells[Math.min(a, b)][Math.max(a, b)]),
  );
}

const DISTANCE_OF = {
  single: (cells) => Math.min(...cells),
  average: (cells) => cells.reduce((a, b) => a + b) / cells.length,
};

/** Joins the two closest clusters, for as long as they are within the threshold. */
function naiveClusters(matrix, linkage, threshold) {
  const between = ([a, b]) =>
    DISTANCE_OF[linkage](a.flatMap((i) => b.map((j) => matrix[i][j])));
  let groups = matrix.map((_, k) => [k]);
  for (;;) {
    const [pair] = groups
      .flatMap((a, at) => groups.slice(at + 1).map((b) => [a, b]))
      .sort((p, q) => between(p) - between(q));
    if (!pair || between(pair) > threshold) break;
    groups = [...groups.filter((one) => !pair.includes(one)), pair.flat()];
  }
  groups.sort((a, b) => b.length - a.length || Math.min(...a) - Math.min(...b));
  return matrix.map((_, k) => groups.findIndex((one) => one.includes(k)) + 1);
}

Deno.test("each linkage gives the naive clusters at each threshold, beside any tree", () => {
  const random = new Random(1);
  for (let round = 0; round < 120; round++) {
    const matrix = someMatrix(random, random.int(1, 12), 1e6);
    const linkage = random.pick(["single", "average"]);
    const clusters = [...new Set(times(3, () => random.pick(matrix.flat())))];
    const island = reconstructIsland(matrix, {
      method: random.pick(["nj", "upgma"]),
      midpoint: round % 2 === 0,
      linkage,
      clusters,
    });
    const wanted = clusters.map((one) => naiveClusters(matrix, linkage, one));
    assertEquals(island.clustersByThreshold, wanted);
    const alone = reconstructIsland(matrix, { linkage, clusters });
    assertEquals(alone.clustersByThreshold, wanted);
    assertEquals(island.clusters, wanted.length === 1 ? wanted[0] : undefined);
  }
});

Deno.test("single linkage asks for a half just where the two give different clusters", () => {
  const random = new Random(2);
  let asked = 0;
  for (let round = 0; round < 300; round++) {
    const size = random.int(2, 7);
    const lower = someMatrix(random, size, 9);
    const upper = random.pick([lower, someMatrix(random, size, 9)]);
    const matrix = lower.map((row, a) =>
      row.map((cell, b) => b < a ? cell : upper[a][b])
    );
    const options = { clusters: random.int(0, 6) };
    const [below, above] = [lower, upper]
      .map((half) => naiveClusters(half, "single", options.clusters));
    const clustered = (halves) =>
      reconstructIsland(matrix, { ...options, halves }).clusters;
    assertEquals([clustered("lower"), clustered("upper")], [below, above]);
    if (String(below) === String(above)) {
      assertEquals(clustered(), below);
      continue;
    }
    asked++;
    const { message } = assertThrows(clustered, InputError, 'halves: "lower"');
    const [, a, b, half] = /(\d+) and (\d+) share one by the cells (\w+)/
      .exec(message);
    assertEquals(
      [below[a - 1] === below[b - 1], above[a - 1] === above[b - 1]],
      [half === "below", half === "above"],
    );
  }
  assert(asked > 30);
});

Deno.test("a merge just at the threshold is kept, whatever the last bits say", () => {
  // The two heights are 0.1 and 0.3, and 0.1 + 0.2 is more than 0.3.
  const matrix = [[0, 0.2, 0.6], [0.2, 0, 0.6], [0.6, 0.6, 0]];
  const options = { linkage: "average", clusters: [0.6, 0.5999999999] };
  assertEquals(reconstructIsland(matrix, options).clustersByThreshold, [
    [1, 1, 1],
    [1, 1, 2],
  ]);
});

Deno.test("around gives what leaving out all the others gives", () => {
  const random = new Random(3);
  for (let round = 0; round < 100; round++) {
    const matrix = someMatrix(random, random.int(1, 12), 1e6);
    const options = {
      method: random.pick(["nj", "bme", "upgma"]),
      linkage: random.pick(["single", "average"]),
      clusters: random.int(0, 5e5),
    };
    const clusters = naiveClusters(matrix, options.linkage, options.clusters);
    const sample = random.int(0, matrix.length - 1);
    const exclude = clusters.flatMap((cluster, k) =>
      cluster === clusters[sample] ? [] : `${k + 1}`
    );
    const [found, wanted] = [{ around: `${sample + 1}` }, { exclude }]
      .map((choice) => reconstructIsland(matrix, { ...options, ...choice }));
    assertEquals(formatIsland(found, "newick"), formatIsland(wanted, "newick"));
    assertEquals(new Set(found.clusters), new Set([clusters[sample]]));
  }
});

Deno.test("options for clusters that make no sense are refused", () => {
  const matrix = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
  const cases = [
    [{ clusters: [] }, "or several"],
    [{ clusters: [1, 1] }, "found 1,1"],
    [{ clusters: [1, NaN] }, "found 1,NaN"],
    [{ clusters: 1, linkage: "ward" }, "one of single, average"],
    [{ linkage: "single" }, "needs the clusters option"],
    [{ around: "1" }, "needs the clusters option"],
    [{ previous: [] }, "needs the clusters option"],
    [{ clusters: Infinity, missing: 9 }, "links every missing pair"],
    [{ around: 1, clusters: 9 }, "a string"],
    [{ around: "1,2", clusters: 9 }, "found 2 samples, wanted one"],
    [{ around: "1", clusters: [1, 9] }, "found 2 thresholds"],
    [{ around: "1", clusters: 3 }, 'wanted at least 3; method: "nj"'],
  ];
  for (const [options, message] of cases) {
    assertThrows(() => reconstructIsland(matrix, options), InputError, message);
  }
  const island = reconstructIsland(matrix, { clusters: [1, 9] });
  for (const format of ["phylogram", "cladogram"]) {
    assertThrows(() => formatIsland(island, format), InputError, "thresholds");
  }
});

Deno.test("clusters come with the exact tree if one fits, and otherwise with none", () => {
  const random = new Random(4);
  const seen = { fits: 0, misfits: 0 };
  for (let round = 0; round < 300; round++) {
    const unit = random.pick([1, 0.1]);
    const toll = () => random.int(0, 5) * unit;
    const size = random.int(3, 7);
    const matrix = matrixOf(binaryTree(random, size, "random", toll));
    const [a, b] = random.shuffled(times(size, (k) => k));
    matrix[a][b] = matrix[b][a] += random.pick([0, 3 * unit]);
    let wanted = [];
    try {
      wanted = reconstructIsland(matrix).borders;
      seen.fits++;
    } catch {
      seen.misfits++;
    }
    // The list lacks the pair that was changed, and the fill stands in for it.
    const missing = matrix[a][b] || undefined;
    const pairs = matrix.flatMap((row, i) =>
      row.slice(0, i + 1).map((cell, j) => [`s${j}`, `s${i}`, cell])
    ).filter(([, , cell]) => cell !== missing);
    const options = { clusters: 0, missing };
    const islands = [
      reconstructIsland(matrix, options),
      islandFromRows([["from", "to", "distance"], ...pairs], options),
    ];
    for (const { borders, clusters } of islands) {
      assertEquals([round, borders], [round, wanted]);
      assertEquals(clusters, naiveClusters(matrix, "single", 0));
    }
  }
  assert(seen.fits > 100 && seen.misfits > 50);
});

Deno.test("whatever asks for a tree is refused if none fits, and formatIsland says what gives one", async () => {
  const text = "3\n0 1 4\n1 0 1\n4 1 0\n";
  const asks = [
    { method: "exact" },
    { tolerance: 0 },
    { midpoint: true },
    { binary: true },
    { outgroup: "1" },
    { around: "1" },
  ];
  for (const options of asks) {
    const island = readIsland(text, { clusters: 1, ...options });
    await assertRejects(() => island, InputError, "No tree fits");
  }
  const alone = await readIsland(text, { clusters: 1 });
  assertEquals([alone.clusters, alone.borders], [[1, 1, 1], []]);
  assertEquals(JSON.parse(formatIsland(alone, "json")), alone);
  for (const format of [undefined, "newick", "phylogram"]) {
    assertThrows(() => formatIsland(alone, format), InputError, 'method: "nj"');
  }
});

Deno.test("a threshold of Infinity draws the same after a trip through JSON", () => {
  const island = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]], {
    method: "upgma",
    linkage: "average",
    clusters: Infinity,
  });
  assertEquals(
    formatIsland(JSON.parse(JSON.stringify(island)), "phylogram"),
    formatIsland(island, "phylogram"),
  );
});

Deno.test("what must hold the matrix refuses one too large at its first line", async () => {
  for (const options of [{ linkage: "average" }, { around: "1" }]) {
    await assertRejects(
      () =>
        readIsland("30001\n0 1\n", {
          input: "contest",
          clusters: 1,
          ...options,
        }),
      InputError,
      "30,000",
    );
  }
});
