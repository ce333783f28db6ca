/** Clusters keep their numbers from week to week. */
import { assert, assertEquals, assertThrows } from "@std/assert";
import { InputError, reconstructIsland } from "../../mod.ts";
import { Random, times } from "../support/random.ts";

/** Samples stand on a line, each as `[name, place]`. Gives the rows of their table, and the notes. */
function clustered(samples, options) {
  const matrix = samples.map(([, a]) =>
    samples.map(([, b]) => Math.abs(a - b))
  );
  const thresholds = [options.clusters ?? 1].flat();
  const notes = [];
  const { labels, clustersByThreshold } = reconstructIsland(matrix, {
    ...options,
    labels: samples.map(([name]) => name),
    clusters: thresholds,
    onNote: (note) => notes.push(note),
  });
  const rows = labels.map((
    name,
    k,
  ) => [name, ...clustersByThreshold.map((column) => column[k])]);
  const header = ["sample", ...thresholds.map((one) => `cluster_${one}`)];
  return { header, rows, notes };
}

/** By number: the names that have it in this column. */
const membersIn = (rows, column) =>
  new Map(
    Array.from(Map.groupBy(rows, (row) => row[column]), (
      [number, members],
    ) => [number, members.map(([name]) => name)]),
  );
const partitionOf = (members) =>
  [...members.values()].map((names) => names.toSorted().join()).sort();

/** Holds one week's numbers to the rules, and counts the kinds of case that it met. */
function assertRules(before, after, met) {
  const common = (earlier, present) =>
    before.get(earlier).filter((name) => after.get(present).includes(name))
      .length;
  const largestPart = (earlier) =>
    Math.max(...[...after.keys()].map((present) => common(earlier, present)));
  const highest = Math.max(...before.keys());
  for (const present of after.keys()) {
    const held = [...before.keys()].filter((one) => common(one, present) > 0);
    const claims = held.filter((one) =>
      common(one, present) === largestPart(one)
    );
    // A number that an equal part of its split has kept is not to be had.
    const [best] = claims.filter((one) => one === present || !after.has(one))
      .sort((a, b) => common(b, present) - common(a, present) || a - b);
    if (best === undefined) assert(present > highest, `${present} is not new`);
    else assertEquals(present, best);
    if (held.length === 0) met.add("new");
    if (held.length > 1) met.add("merge");
    if (claims.length < held.length) met.add("split");
    if (best === undefined && claims.length > 0) met.add("even split");
    if (claims.length < held.length && best !== undefined) met.add("both");
  }
}

Deno.test("many weeks keep the rules for numbers, in any order of rows", () => {
  const met = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed);
    const options = {
      clusters: [2, 4],
      linkage: random.pick(["single", "average"]),
    };
    let count = 0;
    const someSamples = (size) =>
      times(size, () => [`s${count++}`, 100 * random.next()]);
    let samples = someSamples(25);
    let last = clustered(samples, options);
    for (let week = 0; week < 10; week++) {
      samples = [
        ...samples.filter(() => random.next() < 0.8),
        ...someSamples(6),
      ];
      const previous = [last.header, ...last.rows];
      const next = clustered(samples, { ...options, previous });
      const afresh = clustered(samples, options);
      for (const column of [1, 2]) {
        const after = membersIn(next.rows, column);
        assertEquals(
          partitionOf(after),
          partitionOf(membersIn(afresh.rows, column)),
        );
        assertRules(membersIn(last.rows, column), after, met);
      }
      const shuffled = clustered(random.shuffled(samples), {
        ...options,
        previous: random.shuffled(previous),
      });
      assertEquals(shuffled.rows.toSorted(), next.rows.toSorted());
      assertEquals(shuffled.notes, next.notes);
      last = next;
    }
  }
  assertEquals(met.size, 5);
});

const tableOf = (
  numbers,
) => [["sample", "cluster"], ...Object.entries(numbers)];

Deno.test("one note gives the news", () => {
  const previous = tableOf({
    a: 2,
    b: 2,
    c: 1,
    d: 3,
    e: 3,
    f: 3,
    g: 4,
    gone: 9,
  });
  const places = {
    a: 0,
    b: 1,
    c: 2,
    d: 10,
    e: 20,
    f: 21,
    g: 30,
    h: 31,
    i: 40,
    j: 41,
  };
  const { rows, notes } = clustered(Object.entries(places), { previous });
  assertEquals(rows.map(([, number]) => number), [
    2,
    2,
    2,
    11,
    3,
    3,
    4,
    4,
    10,
    10,
  ]);
  assertEquals(notes.slice(1), [
    "since the previous clusters, 3 samples came and 1 went.\n" +
    "At 1, new: 10 (2 samples); grew: 4 (by 1); merged: 2 (from 1 and 2); " +
    "split: 3 (into 3 and 11).",
  ]);
  const many = times(30, (k) => [`s${k}`, 9 * k]);
  const [, news] = clustered(many, { previous: tableOf({ s0: 1 }) }).notes;
  assert(news.endsWith("11 (1 sample) and 19 more."), news);
});

Deno.test("a sample is followed though its short name changes with its company", () => {
  const numbers = (names, earlier, options) =>
    clustered(names.map((name, k) => [name, 9 * k]), {
      shortLabels: true,
      previous: tableOf(earlier),
      ...options,
    }).rows.map(([, number]) => number);
  assertEquals(numbers(["A/x.fa", "C/y.fa"], { "A/x": 5, "B/x": 6 }), [5, 7]);
  assertEquals(numbers(["A/x.fa", "B/x.fa"], { "B/x.fa": 5 }), [6, 5]);
  assertEquals(
    numbers(["r/é 1.fa", "r/b.fa"], { e_1: 5, b: 2 }, { plainLabels: true }),
    [5, 2],
  );
  for (const exclude of [[], "A/x"]) {
    assertThrows(
      () => numbers(["A/x.fa", "B/x.fa", "y"], { x: 5, y: 1 }, { exclude }),
      InputError,
      '"x" could be any of "A/x.fa" and "B/x.fa"',
    );
  }
  assertThrows(
    () => numbers(["a b", "a+b"], { a_b: 1 }, { plainLabels: true }),
    InputError,
    'numbers "a+b" by its row',
  );
});

Deno.test("a table that cannot be followed is refused", () => {
  const header = ["sample", "cluster"];
  const cases = [
    [
      [["sample", "cluster_2", "cluster_3"], ["a", 1, 1]],
      1,
      'wanted one headed "cluster_1"',
    ],
    [[["sample", "cluster_2"], ["a", 1]], 1, 'wanted one headed "cluster_1"'],
    [[header, ["a", 1]], [1, 2], 'found the column "cluster"'],
    [[[...header, "Cluster"], ["a", 1, 2]], 1, "the columns"],
    [[header, ["z", 1]], 1, "no sample in common"],
    [[header], 1, "only a header"],
    [[["a", 1]], 1, 'headed "sample" and "cluster"'],
    [[header, ["a", 1], ["a", 2]], 1, 'line 3: found "a" repeated'],
    [[header, ["a", "ward 1"]], 1, "a cluster's number"],
    [[header, ["a", "1,000"]], 1, "thousands separator"],
    [[header, ["a", 1.5]], 1, "a cluster's number"],
    [[header, ["a"]], 1, "an empty cell"],
    ["week1.csv", 1, "an array of rows"],
  ];
  for (const [previous, clusters, message] of cases) {
    assertThrows(
      () => clustered([["a", 0], ["b", 5]], { previous, clusters }),
      InputError,
      message,
    );
  }
});
