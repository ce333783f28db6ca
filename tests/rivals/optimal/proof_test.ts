/** The duals prove a matching best, and brute force can check the proof. */
import { assert, assertEquals } from "@std/assert";
import { enrol } from "../../../lib/api/enrol.ts";
import { weightedSpace } from "../../../lib/rivals/gaps.ts";
import { EdgeFinder } from "../../../lib/rivals/optimal/edge_finder.ts";
import { addImprovingEdges } from "../../../lib/rivals/optimal/pricing.ts";
import { Solver } from "../../../lib/rivals/optimal/solver.ts";
import { unitMarginsOf } from "../../../lib/rivals/query.ts";
import { naivePairs } from "../../support/oracles/rivals.ts";
import { Random, times } from "../../support/random.ts";

/** By node: the blossoms that hold it. */
function nests(blossoms, size) {
  const holders = times(size, () => []);
  const pending = blossoms.all();
  for (const blossom of pending) {
    assert(blossom.size === 1 || (blossom.dual >= 0 && blossom.size % 2 === 1));
    blossoms.forEachIn(blossom, (node) => holders[node].push(blossom));
    pending.push(...blossom.parts);
  }
  return [holders, pending];
}

Deno.test("no pair's slack is negative, and the duals sum to the cost", () => {
  const random = new Random(1);
  let priced = 0;
  for (let round = 0; round < 60; round++) {
    const clumps = times(
      random.pick([1, 9, 25]),
      () => times(round % 6 ? 2 : 16, () => random.int(0, round % 6 ? 60 : 3)),
    );
    const spread = random.pick([1, 5, 90]);
    const students = times(random.int(100, 260), (id) => ({
      id,
      name: `s${id}`,
      scores: random.pick(clumps).map((mark) => mark + random.int(0, spread)),
    }));
    const rule = {
      margin: random.pick(["none", 8, 25]),
      totalMargin: "none",
      across: random.pick([
        undefined,
        undefined,
        ({ id }) => +(id % 3 === 0),
        ({ id }) => id % 3,
      ]),
    };
    const { roster } = enrol(students, rule);
    const margins = unitMarginsOf(rule, roster);
    const finder = new EdgeFinder({
      roster,
      margins,
      space: weightedSpace(roster, margins),
    });
    const solver = new Solver(roster.size);
    const penalty = 1e5;
    finder.addNearest(solver);
    const penalties = new Float64Array(students.length).fill(penalty);
    for (solver.solve(penalties); addImprovingEdges(solver, finder); priced++) {
      solver.solve(penalties);
    }

    const [holders, all] = nests(solver.blossoms, students.length);
    const nodeOf = new Map(
      Array.from(finder.students, (id, node) => [id, node]),
    );
    const sum = (blossoms) =>
      blossoms.reduce((total, { dual }) => total + dual, 0);
    const gap = (a, b) =>
      a.scores.reduce(
        (total, mark, s) => total + Math.abs(mark - b.scores[s]),
        0,
      );
    for (const [a, b] of naivePairs(students, rule)) {
      const [ofA, ofB] = [a, b].map(({ id }) => holders[nodeOf.get(id)]);
      assert(
        gap(a, b) >=
          sum(ofA) + sum(ofB) - 2 * sum(ofA.filter((one) => ofB.includes(one))),
      );
    }
    assert(holders.every((blossoms) => sum(blossoms) <= penalty));
    const bound = sum(all);
    const at = (node) => students[finder.students[node]];
    const cost = solver.finish().reduce(
      (total, partner, node) =>
        total + (partner < 0 ? penalty : gap(at(node), at(partner)) / 2),
      0,
    );
    assertEquals(cost, bound);
  }
  assert(priced > 20, `${priced}`);
});
