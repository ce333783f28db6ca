import { assert, assertEquals } from "@std/assert";
import { enrol } from "../../../lib/api/enrol.ts";
import { countInTree } from "../../../lib/rivals/index/kd_counter.ts";
import { KdFinder } from "../../../lib/rivals/index/kd_tree.ts";
import { neighbourLists } from "../../../lib/rivals/index/neighbour_lists.ts";
import { countOnGrid } from "../../../lib/rivals/index/prefix_sums.ts";
import { unitMarginsOf } from "../../../lib/rivals/query.ts";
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
    [() => whole(3), {}, "neighbourLists countOnGrid"],
    [() => whole(3), { margin: 16 }, "neighbourLists countOnGrid"],
    [() => [...whole(3), 7], {}, "neighbourLists countOnGrid"],
    [(k) => k ? whole(3) : [90.5, 1e9, 0], {}, "neighbourLists countOnGrid"],
    [() => whole(6), {}, "neighbourLists"],
    [
      () => times(3, () => random.int(0, 1e4) / 100),
      {},
      "neighbourLists",
    ],
    [() => times(3, () => random.int(0, 1e9)), {}, ""],
  ];
  for (const [marks, options, expected] of cases) {
    const space = spaceOf(
      times(5000, (k) => ({ name: "a", scores: marks(k) })),
      options,
    );
    const chosen = [neighbourLists, countOnGrid].filter((index) =>
      index(...space) !== undefined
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
    const space = spaceOf(students, options);
    const countWith = (finder) =>
      finder &&
      students.reduce((sum, _, k) => sum + finder.gather(k, k + 1, found), 0);
    const counts = {
      neighbourLists: countWith(neighbourLists(...space)),
      KdFinder: countWith(new KdFinder(...space)),
      countOnGrid: countOnGrid(...space),
      countInTree: countInTree(...space),
    };
    for (const [kind, count] of Object.entries(counts)) {
      if (count === undefined) continue;
      assertEquals(count, length, kind);
      uses.set(kind, (uses.get(kind) ?? 0) + 1);
    }
  }
  assert(uses.size === 4 && Math.min(...uses.values()) > 10);
});
