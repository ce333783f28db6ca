/**
 * The index for up to three subjects whose marks take few values. Students are
 * counting-sorted into one cell for each combination of class and marks. Given
 * the offsets in two subjects, the rule narrows the third to one run of cells,
 * so the default rule costs 121 runs a student and tests no pair.
 */
import { grow } from "../grow.ts";
import type { Roster } from "./roster.ts";
import type { Reach } from "./rule.ts";
import { type Index, type OnProgress, Runs } from "./runs.ts";

const MOST_RUNS = 1024;
/** In a sparser lattice most runs are empty, and the k-d tree is faster. */
const MOST_CELLS_A_STUDENT = 200;
const SPARE_CELLS = 2 ** 23;

interface Axis {
  readonly lowest: number;
  readonly span: number;
  readonly reach: number;
}

/** O(N + cells) to build; a query takes O(runs). */
export class Lattice implements Index {
  readonly students: Int32Array;
  readonly #roster: Roster;
  readonly #axes: readonly Axis[];
  readonly #totalReach: number;
  /** Cell c holds `students[starts[c]..starts[c + 1])`. */
  readonly #starts: Int32Array;

  /** The lattice of the whole roster, unless it would be large or slow. */
  static ifSmall(roster: Roster, reach: Reach): Lattice | undefined {
    const { size, subjects } = roster;
    if (size === 0 || subjects > 3) return;
    const axes = [3, 2, 1].map((fromLast: number): Axis =>
      axisOf(roster, reach, subjects - fromLast)
    );
    const [x, y, z] = axes;
    const lastGroup = roster.groups.reduce(
      (a: number, b: number): number => Math.max(a, b),
      0,
    );
    const cells = (lastGroup + 1) * x.span * y.span * z.span;
    const runs = Math.min(x.span, 2 * x.reach + 1) *
      Math.min(y.span, 2 * y.reach + 1);
    const mostCells = Math.min(
      MOST_CELLS_A_STUDENT * size,
      SPARE_CELLS + 4 * size,
    );
    if (cells > mostCells || runs > MOST_RUNS) return;
    return new Lattice(
      roster,
      axes,
      Math.min(reach.total, x.reach + y.reach + z.reach),
      cells,
    );
  }

  private constructor(
    roster: Roster,
    axes: Axis[],
    totalReach: number,
    cells: number,
  ) {
    this.#roster = roster;
    this.#axes = axes;
    this.#totalReach = totalReach | 0;
    const starts = this.#starts = new Int32Array(cells + 1);
    const students = this.students = new Int32Array(roster.size);
    for (let k = 0; k < students.length; k++) starts[this.#cellOf(k)]++;
    for (let cell = 0; cell < cells; cell++) starts[cell + 1] += starts[cell];
    for (let k = students.length - 1; k >= 0; k--) {
      students[--starts[this.#cellOf(k)]] = k;
    }
  }

  findNear(student: number, runs: Runs): void {
    this.#findAround(this.#cellOf(student), runs);
  }

  countPairs(onProgress?: OnProgress): number {
    const starts = this.#starts;
    const runs = new Runs();
    let ordered = 0;
    for (let cell = 0; cell + 1 < starts.length; cell++) {
      if (cell % 2 ** 16 === 0) onProgress?.(cell / starts.length);
      const here = starts[cell + 1] - starts[cell];
      if (here === 0) continue;
      this.#findAround(cell, runs);
      ordered += here * (runs.students - 1);
    }
    return ordered / 2;
  }

  #cellOf(student: number): number {
    const { marks, subjects, groups } = this.#roster;
    let cell = groups.length > 0 ? groups[student] : 0;
    for (let subject = 0; subject < subjects; subject++) {
      const { lowest, span } = this.#axes[subject + 3 - subjects];
      cell = cell * span + ((marks[student * subjects + subject] - lowest) | 0);
    }
    return cell;
  }

  #findAround(cell: number, runs: Runs): void {
    const { 0: x, 1: y, 2: z } = this.#axes;
    const starts = this.#starts;
    const total = this.#totalReach;
    const atX = (cell / (y.span * z.span) | 0) % x.span;
    const atY = (cell / z.span | 0) % y.span;
    const atZ = cell % z.span;
    const lowZ = back(z, atZ);
    const highZ = forth(z, atZ);
    const bounds = runs.bounds = grow(runs.bounds, 2 * MOST_RUNS);
    let length = 0;
    let students = 0;
    for (let dx = back(x, atX); dx <= forth(x, atX); dx++) {
      const lastY = Math.min(forth(y, atY), total - dx - lowZ);
      for (
        let dy = Math.max(back(y, atY), 0 - total - dx - highZ);
        dy <= lastY;
        dy++
      ) {
        const middle = cell + (dx * y.span + dy) * z.span;
        const from = starts[middle + Math.max(lowZ, 0 - total - dx - dy)];
        const to = starts[middle + Math.min(highZ, total - dx - dy) + 1];
        bounds[length++] = from;
        bounds[length++] = to;
        students += to - from;
      }
    }
    runs.length = length;
    runs.students = students;
  }
}

/** The lowest offset from `at` that is within reach and inside the lattice. */
function back({ reach }: Axis, at: number): number {
  return 0 - Math.min(reach, at);
}

/** The highest such offset. */
function forth({ reach, span }: Axis, at: number): number {
  return Math.min(reach, span - 1 - at);
}

/** A negative `subject` stands for one that is not there. */
function axisOf(
  { marks, size, subjects }: Roster,
  reach: Reach,
  subject: number,
): Axis {
  if (subject < 0) return { lowest: 0, span: 1, reach: 0 };
  let lowest = Infinity;
  let highest = 0;
  for (let at = subject; at < size * subjects; at += subjects) {
    if (marks[at] < lowest) lowest = marks[at];
    if (marks[at] > highest) highest = marks[at];
  }
  // As 32-bit integers they keep the inner loops off floating point.
  const span = Math.min(highest - lowest + 1, 2 ** 29) | 0;
  return { lowest, span, reach: Math.min(reach.subjects[subject], span) | 0 };
}
