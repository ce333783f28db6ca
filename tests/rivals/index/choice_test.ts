import { assert, assertEquals } from "@std/assert";
import { enrol } from "../../../lib/api/enrol.ts";
import { KdCounter } from "../../../lib/rivals/index/kd_counter.ts";
import { KdFinder } from "../../../lib/rivals/index/kd_finder.ts";
import { NeighbourLists } from "../../../lib/rivals/index/neighbour_lists.ts";
import { PrefixSums } from "../../../lib/rivals/index/prefix_sums.ts";
import { unitMarginsOf } from "../../../lib/rivals/rule.ts";
import { crowd, naivePairs } from "../../support/oracles/rivals.ts";
import { Random, times } from "../../support/random.ts";

function spaceOf(students, options) {
  const { roster } = enrol(students, options);
  return [roster, unitMarginsOf(options, roster)];
}

Deno.test("each grid takes the marks that suit it, and leaves the rest to the k-d tree", () => {
  const random = new Random(1);
  const whole = (subjects) => times(subjects, () => random.int(50, 100));
  const cases = [
    [() => whole(3), {}, "NeighbourLists PrefixSums"],
    [() => whole(3), { margin: 16 }, "NeighbourLists PrefixSums"],
    [() => [...whole(3), 7], {}, "NeighbourLists PrefixSums"],
    [(k) => k ? whole(3) : [90.5, 1e9, 0], {}, "NeighbourLists PrefixSums"],
    [() => whole(6), {}, "NeighbourLists"],
    [
      () => times(3, () => random.int(0, 1e4) / 100),
      {},
      "NeighbourLists",
    ],
    [() => times(3, () => random.int(0, 1e9)), {}, ""],
  ];
  for (const [marks, options, expected] of cases) {
    const space = spaceOf(
      times(5000, (k) => ({ name: "a", scores: marks(k) })),
      options,
    );
    const chosen = [NeighbourLists, PrefixSums].filter((index) =>
      index.over(...space)
    )
      .map(({ name }) => name);
    assertEquals(chosen.join(" "), expected);
  }
});

Deno.test("every index that takes a roster agrees with the oracle", () => {
  const random = new Random(2);
  const uses = new Map();
  for (let round = 0; round < 50; round++) {
    const spread = random.pick([3, 12, 40, 400]);
    const subjects = random.int(1, 5);
    const students = crowd(
      random,
      random.int(200, 700),
      subjects,
      () => random.int(0, spread),
    );
    const options = {
      margin: times(subjects, () => random.int(0, spread >> 1)),
      totalMargin: random.pick(["none", random.int(0, spread)]),
      within: random.pick([undefined, ({ room }) => room]),
    };
    const found = new Int32Array(students.length + 1);
    const { length } = naivePairs(students, options);
    for (const kind of [NeighbourLists, KdFinder, PrefixSums, KdCounter]) {
      const index = kind.over(...spaceOf(students, options));
      if (index === undefined) continue;
      const count = index.countPairs?.() ??
        students.reduce((sum, _, k) => sum + index.gather(k, k + 1, found), 0);
      assertEquals(count, length, kind.name);
      uses.set(kind, (uses.get(kind) ?? 0) + 1);
    }
  }
  assert(uses.size === 4 && Math.min(...uses.values()) > 10);
});
