import { assert, assertEquals } from "@std/assert";
import { matchRivals, nearestRivals } from "../../../mod.ts";
import { Random, times } from "../../support/random.ts";
import {
  crowd,
  naiveMatching,
  naiveNearest,
} from "../../support/oracles/rivals.ts";

const ids = (students) => students.flat().map(({ id }) => id);

/** Few marks and few names, so that most gaps are tied. */
function someCase(random) {
  const spread = random.pick([0, 2, 6, 40]);
  const subjects = random.pick([1, 2, 3, 5, 20]);
  const students = crowd(
    random,
    random.int(1, 90),
    subjects,
    () => random.int(-1, spread),
  );
  const margin = () => random.pick(["none", random.int(0, spread)]);
  return [students, {
    margin: random.pick([margin(), times(subjects, margin)]),
    totalMargin: margin(),
    within: random.pick([undefined, ({ room }) => room]),
    across: random.pick([undefined, ({ side }) => side]),
  }];
}

Deno.test("matching agrees with sorting every pair", () => {
  const random = new Random(1);
  let matched = 0;
  for (let round = 0; round < 500; round++) {
    const [students, options] = someCase(random);
    const name = round % 4 ? undefined : random.pick(students).name;
    const isChosen = (one) => name === undefined || one.name === name;
    const expected = naiveMatching(students, options);
    const { pairs, unmatched } = matchRivals(students, {
      ...options,
      for: name,
    });
    assertEquals(
      ids(pairs),
      ids(expected.pairs.filter((pair) => pair.some(isChosen))),
    );
    assertEquals(ids(unmatched), ids(expected.unmatched.filter(isChosen)));
    matched += pairs.length;
  }
  assert(matched > 3000);
});

Deno.test("the nearest agree with sorting every pair", () => {
  const random = new Random(2);
  let found = 0;
  for (let round = 0; round < 300; round++) {
    const [students, options] = someCase(random);
    const count = random.pick([1, 2, 5, 1e9]);
    const name = round % 4 ? undefined : random.pick(students).name;
    const expected = naiveNearest(students, count, options).filter(([a]) =>
      (name ?? a.name) === a.name
    );
    assertEquals(
      ids([...nearestRivals(students, count, { ...options, for: name })]),
      ids(expected),
    );
    found += expected.length;
  }
  assert(found > 10_000);
});

Deno.test("a crowd of identical marks is matched in name order", () => {
  const students = times(
    40_001,
    (id) => ({ id, name: `${1e5 + id}`, scores: [9, 9] }),
  );
  const { pairs, unmatched } = matchRivals(students, {
    margin: "none",
    totalMargin: "none",
  });
  assertEquals(ids([...pairs, unmatched]), ids(students));
  const across = ({ id }) => +(id >= 20_000);
  assertEquals(
    ids(matchRivals(students, { across }).pairs),
    times(20_000, (k) => [k, k + 20_000]).flat(),
  );
});

Deno.test("many subjects with few marks break their ties alike in a tree of several leaves", () => {
  const random = new Random(9);
  const students = crowd(random, 450, 14, () => random.int(1, 2));
  const options = { margin: "none", totalMargin: "none" };
  assertEquals(
    ids(matchRivals(students, options).pairs),
    ids(naiveMatching(students, options).pairs),
  );
});
