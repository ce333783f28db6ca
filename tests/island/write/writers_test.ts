import {
  assert,
  assertEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { formatIsland, InputError, reconstructIsland } from "../../../mod.ts";
import { matrixOf, plainLabels } from "../../support/files.ts";
import { parseNewick } from "../../support/oracles/island.ts";
import { Random, times } from "../../support/random.ts";
import { binaryTree, SHAPES } from "../../support/trees.ts";

const TRIPLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]];
const STAR = times(4, (i) => times(4, (j) => i === j ? 0 : 2));
const CHAIN = [[0, 1, 3], [1, 0, 2], [3, 2, 0]];

const write = (matrix, format, labels) =>
  formatIsland(reconstructIsland(matrix, { labels }), format);

Deno.test("each format writes a small tree exactly", () => {
  const halves = [[0, 1, 3, 3], [1, 0, 3, 3], [3, 3, 0, 2], [3, 3, 2, 0]];
  assertEquals(
    write(halves, "text"),
    "5 0.5\n5 0.5\n6 1\n6 1\n1 0.5 2 0.5 6 1.5\n3 1 4 1 5 1.5\n",
  );
  assertEquals(write(halves, "newick"), "(1:0.5,2:0.5,(3:1,4:1):1.5);\n");
  assertEquals(
    write(TRIPLE, "rosalind"),
    "0->3:1\n1->3:2\n2->3:3\n3->0:1\n3->1:2\n3->2:3\n",
  );
  assertEquals(JSON.parse(write(TRIPLE, "json", ['"', "\\", "\n"])), {
    seaside: 3,
    labels: ['"', "\\", "\n"],
    borders: [1, 2, 3].map((to) => ({ from: 4, to, toll: to })),
  });
});

Deno.test("Newick gives the distances back, and quotes only where it must", () => {
  const random = new Random(1);
  for (const shape of SHAPES) {
    const matrix = matrixOf(
      binaryTree(random, 30, shape, () => random.int(0, 3)),
    );
    const text = write(matrix, "newick", plainLabels(30));
    assertEquals(matrixOf(parseNewick(text, plainLabels(30))), matrix);
  }
  assertEquals(
    write(TRIPLE, "newick", ["it's", "栎_1.5", "a b"]),
    "('it''s':1,栎_1.5:2,'a b':3);\n",
  );
  for (const mark of "()[]:;,\t") {
    assertStringIncludes(
      write(TRIPLE, "newick", [mark, "b", "c"]),
      `'${mark}'`,
    );
  }
});

Deno.test("trees that are no islands print as Newick, and not as text", () => {
  assertEquals(write(STAR, "newick"), "(1:1,2:1,3:1,4:1);\n");
  assertEquals(write(CHAIN, "newick"), "(1:1,2:0,3:2);\n");
  const refusals = [
    [STAR, "text", "4 borders meet between countries 1, 2, 3 and 4"],
    [
      times(
        5,
        (i) => times(5, (j) => i === j ? 0 : (i < 2) === (j < 2) ? 2 : 3),
      ),
      "text",
      "4 borders meet between countries 1, 3, 4 and 5",
    ],
    [STAR, "svg", "4 borders meet"],
    [CHAIN, "text", "d(1,3) = 3, which gives country 2 a zero toll"],
  ];
  for (const [matrix, format, part] of refusals) {
    const error = assertThrows(() => write(matrix, format), InputError, part);
    assertStringIncludes(error.message, 'format: "newick"');
  }
});

Deno.test("a caterpillar 30,000 deep is written without recursion", () => {
  const seaside = 30_000;
  const borders = [{ from: seaside + 1, to: 1, toll: 1 }];
  for (let leaf = 2; leaf < seaside; leaf++) {
    const from = seaside + leaf - 1;
    const to = leaf < seaside - 1 ? from + 1 : seaside;
    borders.push({ from, to: leaf, toll: 1 }, { from, to, toll: 1 });
  }
  const lines = (format) =>
    formatIsland({ seaside, borders }, format).split("\n");
  assertEquals(lines("text").length, 2 * seaside - 1);
  assertEquals(lines("newick")[0].split("(").length, seaside - 1);
});

Deno.test("the map's triangles share a side just where countries border", () => {
  const random = new Random(2);
  for (const size of [3, 4, 7, 10, 11, 30, 100]) {
    for (const shape of SHAPES) {
      const island = reconstructIsland(
        matrixOf(binaryTree(random, size, shape)),
      );
      const svg = formatIsland(island, "svg");
      const lands = [...svg.matchAll(/class="(seaside|inland)".* \w+="(.*)"/g)];
      const corners = lands.map(([, , path]) =>
        new Set(path.replace(/A\S+ 0 0 [01]/g, "").match(/[-\d.]+,[-\d.]+/g))
      );
      assertEquals(new Set(corners.flatMap((set) => [...set])).size, 2 * size);
      // The coast is straight. Borders bow only on a large map.
      for (const [, , path] of lands.filter(([, kind]) => kind === "seaside")) {
        assertEquals(path.replace(/[^A-Z]/g, ""), size > 10 ? "MLLAZ" : "");
      }
      const countries = [size + 1, ...island.borders.map(({ to }) => to)];
      assertEquals(
        lands.map(([, kind]) => kind === "seaside"),
        countries.map((country) => country <= size),
      );
      const touching = countries.flatMap((from, a) =>
        countries.flatMap((to, b) =>
          a < b && corners[a].intersection(corners[b]).size === 2
            ? [`${from} ${to}`]
            : []
        )
      );
      assertEquals(
        touching.sort(),
        island.borders.map(({ from, to }) => `${from} ${to}`).sort(),
      );
      assertEquals(
        [...svg.matchAll(/class="toll".*>(\d+)<\/text>/g)].map(([, toll]) =>
          +toll
        ),
        island.borders.map(({ toll }) => toll),
      );
    }
  }
});

Deno.test("no two tolls or inland names on a map overlap", () => {
  const random = new Random(3);
  for (const size of [4, 7, 10, 11, 20, 30, 60, 100]) {
    for (const shape of [...SHAPES, ...SHAPES]) {
      const most = random.pick([9, 100, 9_999_999]);
      const tree = binaryTree(random, size, shape, () => random.int(1, most));
      const svg = write(matrixOf(tree), "svg");
      const boxes = [
        ...svg.matchAll(
          /translate\((\S+) (\S+)\)"><rect \S+ \S+ width="(\d+)"/g,
        ),
        ...svg.matchAll(
          /<text transform="translate\((\S+) (\S+)\)"[^>]*>(\d+)/g,
        ),
      ].map(([tag, x, y, last]) => ({
        x: +x,
        y: +y,
        width: tag.includes("rect") ? +last : 10 * last.length,
      }));
      assertEquals(boxes.length, 4 * size - 5);
      for (const [at, a] of boxes.entries()) {
        for (const b of boxes.slice(0, at)) {
          const isApart = Math.abs(a.y - b.y) >= 18 ||
            Math.abs(a.x - b.x) >= (a.width + b.width) / 2;
          assert(isApart, `${shape} ${size} at ${a.x},${a.y}`);
        }
      }
    }
  }
});

Deno.test("labels stay text on the map", () => {
  const long = "x".repeat(40);
  const svg = write(TRIPLE, "svg", ["<script>&", "a\x00b", long]);
  assertStringIncludes(svg, ">&lt;script&gt;&amp;<");
  assertStringIncludes(svg, ">a\\u0000b<");
  assertStringIncludes(svg, `…<title>${long}</title>`);
});

Deno.test("the map shortens only what is too long", () => {
  const borders = [1234567, 12345678, 1234567.5].map((toll, k) => ({
    from: 4,
    to: k + 1,
    toll,
  }));
  const labels = ["x".repeat(32), "b", "c"];
  const svg = formatIsland({ seaside: 3, labels, borders }, "svg");
  for (const shown of [labels[0], "1234567"]) {
    assertStringIncludes(svg, `>${shown}</text>`);
  }
  assertStringIncludes(svg, ">1.23e+7<title>12345678</title>");
  assertStringIncludes(svg, ">1230000<title>1234567.5</title>");
});

Deno.test("long labels that differ stay different on the map", () => {
  const long = "x".repeat(40);
  for (
    const name of [(k) => long + k, (k) => k + long, (k) => long + k + long]
  ) {
    const svg = write(TRIPLE, "svg", times(3, name));
    const shown = [...svg.matchAll(/>([^<>]*x[^<>]*)<(?:title|\/text)/g)];
    assertEquals(new Set(shown.map(([, text]) => text)).size, 3);
  }
});

Deno.test("no control character reaches Newick or JSON", () => {
  const labels = ["a\x1b[2J", "b\nc", "d\x9b\u202e"];
  assertEquals(
    write(TRIPLE, "newick", labels),
    "('a\\u001b[2J':1,'b\\u000ac':2,'d\\u009b\\u202e':3);\n",
  );
  const json = write(TRIPLE, "json", labels);
  assert(/^[ -~]+\n$/.test(json));
  assertEquals(JSON.parse(json).labels, labels);
});
