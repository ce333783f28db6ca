import { assertEquals } from "@std/assert";
import { matchRivals } from "../../../mod.ts";
import { Random, times } from "../../support/random.ts";
import { assertAsBlossoms } from "./cases.ts";

Deno.test("crowds with equal marks agree with the blossom method, whatever the margins and history", () => {
  const random = new Random(3);
  for (let round = 0; round < 300; round++) {
    const subjects = random.pick([1, 1, 2]);
    const mark = () => random.int(0, 6);
    const crowds = times(random.int(1, 3), () => times(subjects, mark));
    const students = times(random.int(10, 150), (id) => ({
      name: `s${id}`,
      scores: id % 12 ? random.pick(crowds) : times(subjects, mark),
    }));
    const options = {
      optimal: true,
      margin: random.pick(["none", 0, 1, 2]),
      totalMargin: random.pick(["none", "none", 1]),
    };
    // In each week, the students who are next to each other in a shuffle have met.
    const avoid = times(random.pick([0, 0, 1, 3]), () => {
      const order = random.shuffled(students.keys());
      return times(order.length >> 1, (k) => order.slice(2 * k, 2 * k + 2));
    });
    assertAsBlossoms(students, options, avoid.flat());
  }
});

Deno.test("a crowd keeps a partner for each outsider who can reach only it", () => {
  // The eight corners are out of each other's reach.
  const corners = times(8, (k) => times(3, (s) => k >> s & 1 ? 1 : -1));
  const students = [...corners, ...times(100, () => [0, 0, 0])]
    .map((scores, id) => ({ name: `s${id}`, scores }));
  const { unmatched } = matchRivals(students, { optimal: true, margin: 1 });
  assertEquals(unmatched, []);
});

Deno.test("a crowd keeps someone new for an outsider who has met many of it", () => {
  const students = times(60, (id) => ({
    name: `s${id + 10}`,
    scores: [+(id === 59)],
  }));
  const avoid = students.slice(0, 8).map((one) => [one, students[59]]);
  assertEquals(matchRivals(students, { optimal: true, avoid }).unmatched, []);
});
