import { assert, assertEquals } from "@std/assert";
import { collector } from "../../../lib/island/estimate/collector.ts";
import { joinNeighbours } from "../../../lib/island/estimate/neighbour_joining.ts";
import { Random, times } from "../../support/random.ts";

function collected(matrix, part) {
  const sink = collector({ size: matrix.length, part });
  matrix.forEach((row, index) =>
    sink.add({ index, cells: Float64Array.from(row) })
  );
  return sink.finish();
}

const squareOf = (size, cell) =>
  times(size, (a) => times(size, (b) => a === b ? 0 : cell(a, b)));

const cellsOf = (triangle) =>
  squareOf(triangle.size, (a, b) => triangle.distance(a, b));

/** Each side of a block of rows, and of a stretch of prefetched ones. */
const SIZES = [2, 15, 16, 17, 64, 65, 150];

Deno.test("a triangle holds the part that it was given, or the mean of a square's halves", () => {
  const random = new Random(1);
  for (const size of SIZES) {
    const matrix = squareOf(size, () => random.int(1000, 1004));
    const upper = (a, b) => matrix[Math.min(a, b)][Math.max(a, b)];
    const lower = (a, b) => matrix[Math.max(a, b)][Math.min(a, b)];
    const square = (a, b) => (matrix[a][b] + matrix[b][a]) / 2;
    for (const [part, cell] of Object.entries({ upper, lower, square })) {
      const { triangle } = collected(matrix, part);
      assertEquals(cellsOf(triangle), squareOf(size, cell));
    }
  }
});

Deno.test("neighbour joining puts the triangle back as it was", () => {
  const random = new Random(2);
  for (const size of SIZES) {
    const matrix = squareOf(size, () => random.int(1, 1000));
    const { triangle, largest } = collected(matrix, "upper");
    const before = triangle.cells.slice();
    joinNeighbours(triangle, largest);
    assert(before.every((cell, at) => {
      return Math.abs(cell - triangle.cells[at]) < 1e-9;
    }));
  }
});

Deno.test("a swap trades two samples' distances, in the rows from the first on", () => {
  const random = new Random(3);
  for (const size of SIZES) {
    const matrix = squareOf(size, (a, b) => a * b + size ** 2 * (a + b));
    const { triangle } = collected(matrix, "upper");
    const first = random.int(0, size >> 3);
    const [a, b] = [first + (size >> 3), size - 1 - (size >> 3)];
    triangle.swap(a, b, first);
    const swapped = (k) => k === a ? b : k === b ? a : k;
    const expected = (i, j) =>
      Math.min(i, j) < first ? matrix[i][j] : matrix[swapped(i)][swapped(j)];
    assertEquals(cellsOf(triangle), squareOf(size, expected));
  }
});
