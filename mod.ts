/**
 * Rebuilds a weighted tree from the distances between its leaves, and finds
 * the pairs of students whose marks are close. Needs no package or permission.
 *
 * @module
 */
export { InputError } from "./lib/input_error.ts";
export { formatIsland, type IslandFormat } from "./lib/island/write/format.ts";
export type { Border, FitReport, Island } from "./lib/island/island.ts";
export type { IslandMethod, MethodOptions } from "./lib/island/method.ts";
export {
  reconstructIsland,
  type ReconstructOptions,
} from "./lib/island/reconstruct.ts";
export {
  readIsland,
  type ReadIslandOptions,
} from "./lib/read/matrix/read_island.ts";
export { readStudents } from "./lib/read/students/read_students.ts";
export type { ByteSource } from "./lib/read/source.ts";
export {
  countRivals,
  findRivals,
  matchRivals,
  nearestRivals,
  type RivalMatching,
  type RivalOptions,
  type Student,
} from "./lib/rivals/students.ts";
