import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { SingleLinkage } from "../../lib/island/clusters/single_linkage.ts";
import {
  formatIsland,
  InputError,
  readIsland,
  reconstructIsland,
} from "../../mod.ts";
import { Random, times } from "../support/random.ts";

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

function notesOf(matrix, options) {
  const notes = [];
  reconstructIsland(matrix, { ...options, onNote: (one) => notes.push(one) });
  return notes.join("\n");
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
    assertEquals(island.clusters, wanted.length === 1 ? wanted[0] : undefined);
  }
});

Deno.test("single linkage takes its distances in any order, with no matrix", () => {
  const random = new Random(2);
  const matrix = someMatrix(random, 20, 100);
  const linkage = new SingleLinkage(20, [6, 3]);
  const pairs = matrix.flatMap((row, a) => row.map((cell, b) => [a, b, cell]));
  for (const pair of random.shuffled(pairs)) linkage.link(...pair);
  assertEquals(
    linkage.clusters(),
    [6, 3].map((one) => naiveClusters(matrix, "single", one)),
  );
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
    assertEquals(found, wanted);
    assertEquals(
      formatIsland(found, "phylogram"),
      formatIsland(wanted, "phylogram"),
    );
  }
});

Deno.test("a note offers average linkage just where a UPGMA tree contradicts the clusters", () => {
  const chain = [[0, 2, 5], [2, 0, 3], [5, 3, 0]];
  const offers = (options) =>
    notesOf(chain, options).includes('linkage: "average"');
  assert(offers({ method: "upgma", clusters: 3 }));
  assert(!offers({ method: "upgma", clusters: 2 }));
  assert(!offers({ method: "upgma", clusters: 4 }));
  assert(!offers({ method: "upgma", clusters: 3, linkage: "average" }));
  assert(!offers({ method: "nj", clusters: 3 }));
});

Deno.test("a threshold that looks like a similarity gets a note with the distance", () => {
  const advice = (similarity, clusters) => {
    const matrix = [[similarity, 0], [0, similarity]];
    const notes = notesOf(matrix, { method: "nj", similarity, clusters });
    return notes.match(/(?<=give clusters: ).*/g);
  };
  assertEquals(advice(100, 95), ["5"]);
  assertEquals(advice(100, [5, 99.9, 100]), ["0.1", "0"]);
  assertEquals(advice(1, 0.95), ["0.05"]);
  assertEquals(advice(100, [50, 101]), null);
});

Deno.test("options for clusters that make no sense are refused", () => {
  const matrix = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
  const cases = [
    [{ clusters: [] }, "or several"],
    [{ clusters: [1, 1] }, "found 1,1"],
    [{ clusters: [1, NaN] }, "from 0 up"],
    [{ clusters: 1, linkage: "ward" }, "one of single, average"],
    [{ linkage: "single" }, "needs the clusters option"],
    [{ around: "1" }, "needs the clusters option"],
    [{ around: 1, clusters: 9 }, "a string"],
    [{ around: "1,2", clusters: 9 }, "found 2 samples, wanted one"],
    [{ around: "1", clusters: [1, 9] }, "found 2 thresholds"],
    [{ around: "1", clusters: 3 }, 'wanted at least 3; method: "nj"'],
  ];
  for (const [options, message] of cases) {
    assertThrows(() => reconstructIsland(matrix, options), InputError, message);
  }
  const island = reconstructIsland(matrix, { clusters: [1, 9] });
  for (const format of ["json", "phylogram", "cladogram"]) {
    assertThrows(() => formatIsland(island, format), InputError, "thresholds");
  }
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
