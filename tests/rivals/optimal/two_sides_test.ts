/** The network simplex, against brute force and against the blossom method. */
import { assert, assertEquals } from "@std/assert";
import { matchRivals } from "../../../mod.ts";
import { bestByBruteForce, naivePairs } from "../../support/oracles/rivals.ts";
import { Random, times } from "../../support/random.ts";
import {
  assertAsBlossoms,
  assertClose,
  keyOf,
  someCase,
  sumOf,
} from "./cases.ts";

Deno.test("two sides agree with brute force under every option", () => {
  const random = new Random(1);
  let unreached = 0;
  for (let round = 0; round < 1500; round++) {
    const { students, options, gap } = someCase(random, 12, true);
    for (const student of students) student.side = random.int(0, 1);
    const allowed = naivePairs(students, options).filter(([a, b]) =>
      !options.avoid.some((group) => group.includes(a) && group.includes(b))
    );
    const { pairs } = matchRivals(students, { ...options, optimal: true });
    const [count, sum] = bestByBruteForce(students, allowed, gap);
    const keys = new Set(allowed.map(keyOf));
    assert(pairs.every((pair) => keys.has(keyOf(pair))));
    assertEquals([pairs.length, new Set(pairs.flat()).size], [
      count,
      2 * count,
    ]);
    assertClose(sumOf(pairs, gap), sum);
    if (count > 0 && new Set(allowed.flat()).size < students.length) {
      unreached++;
    }
  }
  assert(unreached > 200, `${unreached}`);
});

Deno.test("larger sides agree with the blossom method, tied, unequal or out of reach", () => {
  const random = new Random(2);
  for (let round = 0; round < 150; round++) {
    const size = random.int(40, 400);
    const subjects = random.pick([1, 2, 3, 3, 16]);
    const spread = random.pick([0, 1, 4, 30, 1000]);
    const shift = Math.ceil(spread * random.pick([0, 0.2, 0.5, 3]));
    const share = random.pick([2, 2, 3, 10]);
    const students = times(size, (id) => {
      const side = +(id % share === 0);
      const mark = () => random.int(0, spread) + side * shift;
      return { name: `s${id}`, side, scores: times(subjects, mark) };
    });
    const margin = () => random.pick(["none", random.int(0, spread)]);
    const options = {
      [random.pick(["optimal", "everyone"])]: true,
      across: ({ side }) => side,
      margin: margin(),
      totalMargin: margin(),
      weights: random.pick([undefined, undefined, "sd"]),
    };
    const avoid = times(random.pick([0, 0, 8]), () => {
      const members = random.shuffled(students.keys());
      return members.slice(0, random.int(2, size));
    });
    assertAsBlossoms(students, options, avoid);
  }
});
