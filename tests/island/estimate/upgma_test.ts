import { assertEquals } from "@std/assert";
import { Triangle } from "../../../lib/island/estimate/triangle.ts";
import { joinByAverages } from "../../../lib/island/estimate/upgma.ts";

/** The leaves below each inner node, as letters. `rows` has a digit for each cell above the diagonal. */
function clustersOf(rows) {
  const size = rows.split(" ").length + 1;
  const triangle = new Triangle(size);
  triangle.cells = Float64Array.from(rows.replaceAll(" ", ""), Number);
  const { parent } = joinByAverages(triangle, (height) => height);
  const clusters = Array(size - 1).fill("");
  for (let leaf = 0; leaf < size; leaf++) {
    for (let node = parent[leaf]; node >= 0; node = parent[node]) {
      clusters[node - size] += "abcdef"[leaf];
    }
  }
  return clusters.sort().join(" ");
}

Deno.test("upgma settles ties as SciPy does", () => {
  // The clusters are those of SciPy 1.17's `linkage(cells, "average")`.
  const cases = [
    ["11 1", "ab abc"],
    ["21 1", "abc ac"],
    ["11 2", "ab abc"],
    ["331 23 1", "abcd ad bc"],
    ["111 11 1", "ab abc abcd"],
    ["3232 333 31 2", "abcde acde ace ce"],
    ["1311 122 12 3", "ab abcde abe cd"],
    ["13113 1221 211 13 3", "ab abcdef abde cf de"],
    ["21111 1111 221 33 3", "abcdef abcdf ac acf bd"],
    ["11312 2122 112 12 2", "ab abcde abcdef cd cde"],
    ["33133 3212 222 32 1", "abcdef ad bcef be bef"],
  ];
  for (const [rows, clusters] of cases) {
    assertEquals(clustersOf(rows), clusters, rows);
  }
});
