/**
 * Rebuilds a weighted tree from the distances between its leaves, and finds
 * the pairs of students whose marks are close. Needs no package or permission.
 *
 * @module
 */
export { InputError } from "./lib/input_error.ts";
export { formatIsland } from "./lib/api/format_island.ts";
export type { IslandFormat } from "./lib/island/write/format.ts";
export type {
  Border,
  Fill,
  FitReport,
  Island,
  Linkage,
  Provenance,
} from "./lib/island/island.ts";
export type { Halves } from "./lib/island/matrix.ts";
export type {
  IslandMethod,
  MatrixOptions,
  MethodOptions,
} from "./lib/island/method_options.ts";
export {
  reconstructIsland,
  type ReconstructOptions,
} from "./lib/api/reconstruct.ts";
export type { NoteOptions } from "./lib/api/options.ts";
export type { Rows } from "./lib/api/rows.ts";
export {
  islandFromRows,
  type IslandRowsOptions,
  readIsland,
  type ReadIslandOptions,
} from "./lib/api/read_island.ts";
export {
  readStudents,
  type RowStudent,
  type StudentRowsOptions,
  studentsFromRows,
} from "./lib/api/read_students.ts";
export type { ByteSource } from "./lib/read/source.ts";
export {
  countRivals,
  findRivals,
  matchRivals,
  nearestRivals,
  type RivalMatching,
} from "./lib/api/rivals.ts";
export type {
  GapOptions,
  MatchOptions,
  RivalOptions,
  Student,
} from "./lib/api/student.ts";
