import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { formatIsland, reconstructIsland } from "../../../mod.ts";
import { matrixOf } from "../../support/files.ts";
import { Random } from "../../support/random.ts";
import { binaryTree, SHAPES } from "../../support/trees.ts";

const draw = (matrix, options) =>
  formatIsland(reconstructIsland(matrix, options), "phylogram");

/** Reads the picture as a person would, by following its lines. */
function cladesIn(svg) {
  const forks = [
    ...svg.matchAll(
      /"branch" d="(?:M(\S+) (\S+?)H([\d.]+))?(?:M(\S+) (\S+)V(\S+))?"/g,
    ),
  ]
    .map((match) => match.slice(1).map(Number))
    .map(([from, y, end, x, top, bottom]) => ({
      from,
      y,
      x: Number.isNaN(x) ? end : x,
      children: [],
      top,
      bottom,
    }));
  const labels = [...svg.matchAll(/"leaf" x="\S+" y="(\S+)".*>(\d+)</g)];
  // Where the midpoint falls on a fork, the root's line runs along that fork's.
  for (const [at, child] of forks.entries()) {
    const parent = forks.slice(0, at).findLast(({ x, top, bottom }) =>
      child.from === x && child.y >= top && child.y <= bottom
    );
    parent?.children.push(child);
    parent?.children.sort((a, b) => a.y - b.y);
  }
  const leavesOf = (fork) =>
    fork.leaves = fork.top
      ? fork.children.flatMap(leavesOf)
      : [{ ...fork, leaf: labels.find(([, y]) => +y === fork.y)[2] - 1 }];
  leavesOf(forks[0]);
  return forks;
}

Deno.test("the phylogram is to scale, rooted at the midpoint and ladderised", () => {
  const random = new Random(1);
  for (let round = 0; round < 60; round++) {
    const size = random.int(3, 30);
    const matrix = matrixOf(
      binaryTree(
        random,
        size,
        SHAPES[round % 3],
        () => random.pick([0, 2, 3, 7]),
      ),
    );
    const longest = Math.max(...matrix.flat());
    const svg = draw(matrix);
    const [, start, end] = svg.match(/"scale" d="M(\S+) \S+H(\S+)"/);
    const unit = (end - start) / svg.match(/<text class="scale".* (.+)</)[1];
    const isNear = (pixels, length) => Math.abs(pixels - length * unit) < 3;
    const clades = cladesIn(svg);
    const [root] = clades;
    assertEquals(new Set(root.leaves.map(({ leaf }) => leaf)).size, size);
    assert(
      root.leaves.every(({ y }, at) =>
        at === 0 || y - root.leaves[at - 1].y >= 16
      ),
    );
    assert(
      isNear(Math.max(...root.leaves.map(({ x }) => x)) - root.x, longest / 2),
    );
    for (const { x, children } of clades) {
      for (const [at, { leaves }] of children.entries()) {
        for (const earlier of children.slice(0, at)) {
          assert(earlier.leaves.length <= leaves.length);
          for (const a of leaves) {
            assert(
              earlier.leaves.every((b) =>
                isNear(a.x + b.x - 2 * x, matrix[a.leaf][b.leaf])
              ),
            );
          }
        }
      }
    }
  }
});

Deno.test("the phylogram takes a tree of no length, and keeps labels whole and as text", () => {
  const labels = ["<script>&\x1b", "x".repeat(200)];
  for (const cell of [0, 1e-300]) {
    const svg = draw([[0, cell], [cell, 0]], { method: "nj", labels });
    assertStringIncludes(svg, ">&lt;script&gt;&amp;\\u001b<");
    assertStringIncludes(svg, `>${labels[1]}<`);
    assert(!/NaN|Infinity/.test(svg));
  }
});
