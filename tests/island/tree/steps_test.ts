import { assert, assertEquals, assertThrows } from "@std/assert";
import { formatIsland, InputError, reconstructIsland } from "../../../mod.ts";
import { distancesIn } from "../../support/files.ts";
import { Random, times } from "../../support/random.ts";

/** Noisy whole distances, with many ties and some equal rows. */
function someMatrix(
  random,
  size = random.int(2, 14),
  spread = random.pick([2, 9, 999]),
) {
  const kinds = times(size, () => random.int(0, 2 * size));
  const cells = times(
    2 * size + 1,
    () => times(2 * size + 1, () => random.int(1, spread)),
  );
  return kinds.map((a) =>
    kinds.map((b) => a === b ? 0 : cells[Math.min(a, b)][Math.max(a, b)])
  );
}

/** The root's children, each as its leaves and their depths, by walking the Newick. */
function sidesOf(island) {
  const nested = JSON.parse(
    formatIsland(island, "newick").replace(/:([^,)]+)/g, ",$1]").replace(
      /(?<=^|[(,])(\d+),(?=[^,\]]*\])/g,
      "[$1,",
    )
      .replaceAll("(", "[[").replaceAll(")", "]").replace(";", ",0]"),
  );
  const leavesOf = ([below, length]) =>
    Array.isArray(below)
      ? below.flatMap(leavesOf).map(([leaf, depth]) => [leaf, depth + length])
      : [[below, length]];
  return nested[0].map(leavesOf);
}

const assertClose = (a, b) =>
  assert(Math.abs(a - b) < 1e-8, `${a} is not ${b}`);
function assertSamePaths(found, wanted) {
  const paths = distancesIn(wanted);
  distancesIn(found).forEach((row, a) =>
    row.forEach((path, b) => assertClose(path, paths[a][b]))
  );
}

Deno.test("the midpoint halves the longest path, and binary forks change no path", () => {
  const random = new Random(1);
  for (let round = 0; round < 300; round++) {
    const [matrix, method] = [
      someMatrix(random),
      random.pick(["nj", "bme", "upgma"]),
    ];
    const plain = reconstructIsland(matrix, { method });
    const rooted = reconstructIsland(matrix, {
      method,
      midpoint: true,
      binary: round % 2 === 0,
    });
    assertSamePaths(rooted, plain);
    const longest = Math.max(...distancesIn(plain).flatMap((row) => [...row]));
    const sides = sidesOf(rooted);
    assertEquals(sides.length, 2);
    for (const side of sides) {
      assertClose(Math.max(...side.map(([, depth]) => depth)), longest / 2);
    }
    const binary = reconstructIsland(matrix, { method, binary: true });
    assertSamePaths(binary, plain);
    assertEquals([binary.borders.length, sidesOf(binary).length], [
      2 * matrix.length - 2,
      2,
    ]);
    for (const format of ["phylogram", "cladogram"]) {
      assertEquals(
        formatIsland(rooted, format).match(/class="leaf"/g).length,
        matrix.length,
      );
    }
  }
});

Deno.test("an outgroup is one side of the root, or adding those who come between makes it so", () => {
  const random = new Random(2);
  let refused = 0;
  for (let round = 0; round < 400; round++) {
    const [matrix, method] = [someMatrix(random), random.pick(["nj", "upgma"])];
    const outgroup = random.shuffled(times(matrix.length, (k) => `${k + 1}`))
      .slice(0, random.int(1, Math.min(3, matrix.length - 1)));
    try {
      reconstructIsland(matrix, { method, outgroup });
    } catch (error) {
      assert(error instanceof InputError && ++refused);
      outgroup.push(...error.message.match(/\d+/g));
    }
    const rooted = reconstructIsland(matrix, { method, outgroup });
    assertSamePaths(rooted, reconstructIsland(matrix, { method }));
    const sides = sidesOf(rooted).map((side) =>
      side.map(([leaf]) => `${leaf}`).sort().join()
    );
    assert(sides.length === 2 && sides.includes(outgroup.sort().join()));
    const [a, b] = rooted.borders.filter(({ from, to }) =>
      from === rooted.root || to === rooted.root
    );
    assertEquals(a.toll, b.toll);
  }
  assert(refused > 50);
});

Deno.test("upgma agrees with joining the closest clusters, one at a time", () => {
  const random = new Random(3);
  for (let round = 0; round < 100; round++) {
    const matrix = someMatrix(random, random.int(2, 20), 1e9).map((row) =>
      row.map((cell) => cell / 1e9)
    );
    const paths = distancesIn(reconstructIsland(matrix, { method: "upgma" }));
    const mean = ([a, b]) =>
      a.flatMap((i) => b.map((j) => matrix[i][j])).reduce((x, y) => x + y) /
      a.length / b.length;
    for (let clusters = matrix.map((_, k) => [k]); clusters.length > 1;) {
      const [pair] = clusters.flatMap((a, at) =>
        clusters.slice(at + 1).map((b) => [a, b])
      ).sort((p, q) => mean(p) - mean(q));
      for (const a of pair[0]) {
        for (const b of pair[1]) assertClose(paths[a][b], mean(pair));
      }
      clusters = [
        ...clusters.filter((one) => !pair.includes(one)),
        pair.flat(),
      ];
    }
  }
});

Deno.test("samples with equal rows are 0 apart in every estimate", () => {
  const random = new Random(4);
  for (let round = 0; round < 900; round++) {
    const matrix = round < 3
      ? [[0, 0, 1, 1], [0, 0, 1, 1], [1, 1, 0, 3], [1, 1, 3, 0]]
      : someMatrix(random);
    const island = reconstructIsland(matrix, {
      method: ["nj", "bme", "upgma"][round % 3],
    });
    const paths = distancesIn(island);
    matrix.forEach((row, a) =>
      row.forEach((cell, b) =>
        assert(cell > 0 || paths[a][b] === 0, JSON.stringify(matrix))
      )
    );
    assertClose(
      island.fit.largestMiss,
      Math.max(
        ...matrix.flatMap((row, a) =>
          row.map((cell, b) => Math.abs(cell - paths[a][b]))
        ),
      ),
    );
    assert(formatIsland(island).endsWith(";\n"));
  }
});

Deno.test("clusters are the chains of short distances, largest first", () => {
  const random = new Random(5);
  for (let round = 0; round < 200; round++) {
    const matrix = someMatrix(random, random.int(1, 25), 60);
    const most = random.int(0, 5);
    const { clusters } = reconstructIsland(matrix, {
      method: "upgma",
      clusters: most,
    });
    const reach = matrix.map((_, first) => {
      const found = new Set([first]);
      for (const a of found) {
        matrix[a].forEach((cell, b) => cell <= most && found.add(b));
      }
      return [...found].sort((a, b) => a - b);
    });
    const groups = reach.filter(([first], k) => first === k).sort((a, b) =>
      b.length - a.length
    );
    assertEquals(
      clusters,
      matrix.map((_, k) => groups.findIndex((group) => group.includes(k)) + 1),
    );
  }
});

Deno.test("the library takes missing cells and similarities, and refuses what cannot apply", () => {
  const ani = [[100, 99.9, NaN], [99.9, 100, 80], [NaN, 80, 100]];
  const newick = (options) =>
    formatIsland(
      reconstructIsland(ani, { method: "upgma", similarity: 100, ...options }),
    );
  assertEquals(newick({ missing: 20 }), "((1:0.05,2:0.05):9.95,3:10);\n");
  assertEquals(newick({ missing: "drop" }), "(1:0.05,2:0.05);\n");
  assertEquals(newick({ missing: 1, exclude: ["1"] }), "(2:10,3:10);\n");
  for (
    const options of [{}, { missing: -1 }, {
      missing: 1,
      midpoint: true,
      outgroup: "1",
    }, { missing: 1, exclude: 1 }]
  ) {
    assertThrows(() => newick(options), InputError);
  }
  const rooted = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]], {
    midpoint: true,
  });
  assertThrows(() => formatIsland(rooted, "text"), InputError, "a rooted tree");
  assertThrows(() => formatIsland({ ...rooted, root: 1 }), InputError);
});
