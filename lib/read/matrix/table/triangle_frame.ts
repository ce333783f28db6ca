/**
 * Finds a triangle in a table, by trying each way to write one on the first
 * rows. The other half may be empty, dashed or absent, and so may the diagonal.
 */
import { isMissing } from "../../numbers.ts";
import { isNumeric } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import {
  arePlaceholders,
  firstColumn,
  type Frame,
  labelsAgree,
  mayBeZero,
  valueOf,
} from "./frame.ts";
import { requireOneReading } from "./triangle_doubt.ts";

type Style = Pick<Frame, "layout" | "shift" | "lacksFirstRow">;

const STYLES: readonly Style[] = [
  { layout: "lower" },
  { layout: "lower", lacksFirstRow: true },
  { layout: "upper" },
  { layout: "upper", shift: 0 },
  { layout: "upper", shift: 1 },
];
const MOST_ROWS_ABOVE = 20;

/** The frame of a triangle that the rows bear out, but for one missing cell. */
export function findTriangle(sample: readonly TableRow[]): Frame | undefined {
  const [a, b, c] = sample.slice(-3).map(({ cells }) =>
    cells.filter((cell) => !isMissing(cell)).length
  );
  // The corner of a square of numbers can pass for a small labelled triangle.
  if (a === b && (c ?? b) === b) return;
  let best: { frame: Frame; faults: number } | undefined;
  for (const frame of framesOf(sample)) {
    const rows = sample.filter(({ line }) => line >= frame.line);
    const faults = countFaults(frame, rows);
    if (faults < (best?.faults ?? 2)) best = { frame, faults };
  }
  if (best) requireOneReading(best.frame, sample);
  return best?.frame;
}

/** Every frame that would drop no row of numbers as a title. */
function* framesOf(sample: readonly TableRow[]): Generator<Frame> {
  const firstOfNumbers = sample.findIndex(({ cells }) =>
    cells.slice(1).some(isNumeric) || mayBeZero(cells[0])
  );
  const last = Math.min(MOST_ROWS_ABOVE, sample.length - 1, firstOfNumbers + 1);
  for (let start = 0; start <= last; start++) {
    const { cells, line } = sample[start];
    const margin = cells.findIndex(Boolean);
    const sides = [[0, false], [margin, false], [margin, true]] as const;
    for (const [indent, hasRowLabels] of sides) {
      for (const style of STYLES) {
        const width = cells.length - indent - +hasRowLabels +
          (style.shift ?? 0);
        const size = style.layout === "upper" ? width : undefined;
        const frame = { ...style, line, indent, hasRowLabels, size };
        const headed = withHeader(frame, cells[indent], sample[start - 1]);
        if (headed) yield headed;
        // A header that names the first row is no title.
        const mayBeBare = !(headed && hasRowLabels) && !style.lacksFirstRow;
        if (mayBeBare && start <= firstOfNumbers) yield frame;
      }
    }
  }
}

/** The frame with `above` for its header, if that can be one. */
function withHeader(
  frame: Frame,
  firstLabel: string,
  above?: TableRow,
): Frame | undefined {
  if (above === undefined) return;
  const { hasRowLabels, lacksFirstRow, indent } = frame;
  if (above.cells.slice(0, indent).some(mayBeZero)) return;
  const cells = above.cells.slice(indent);
  // The cell above the row labels may be left out.
  for (const labels of hasRowLabels ? [cells.slice(1), cells] : [cells]) {
    const header = { labels, line: above.line };
    const own = labels[lacksFirstRow ? 1 : 0];
    const fits = labels.length > 1 && labels.every(Boolean) &&
      labels.length === (frame.size ?? labels.length) &&
      (hasRowLabels
        ? labelsAgree(firstLabel, own) || arePlaceholders(labels)
        : !labels.some(isMissing) && new Set(labels).size === labels.length);
    if (!fits || (lacksFirstRow && !hasRowLabels && labels.some(isNumeric))) {
      continue;
    }
    // Without a first row, the last column has no cells, and may lack its label.
    const isOpen = lacksFirstRow && hasRowLabels;
    const hasCorner = labels !== cells && !isNumeric(cells[0]);
    return {
      ...frame,
      header,
      hasCorner,
      size: isOpen ? undefined : labels.length,
    };
  }
}

/** Missing cells count 1, and what rules the frame out counts 2. */
function countFaults(frame: Frame, rows: readonly TableRow[]): number {
  const { layout, indent, hasRowLabels, size = Infinity } = frame;
  // Where header and labels agree, an odd row or cell is left for the reader to name.
  const isSure = frame.header !== undefined && hasRowLabels;
  const diagonal = new Set<number>();
  const beside = new Set<number>();
  let faults = 0;
  let distances = 0;
  for (const [at, { cells }] of rows.entries()) {
    const index = at + (frame.lacksFirstRow ? 1 : 0);
    const start = indent + +hasRowLabels - firstColumn(frame, index);
    const [from, to] = layout === "lower" ? [0, index] : [index + 1, size];
    if (index >= size && isSure) break;
    if (index >= size || (hasRowLabels && !cells[indent])) return 2;
    const end = Math.max(to, cells.length - start);
    for (let column = firstColumn(frame, index); column < end; column++) {
      const cell = cells[start + column] ?? "";
      const isInside = column >= from && column < to;
      if (isMissing(cell)) faults += +isInside;
      else if (column === index && isSure && !isNumeric(cell)) faults += 1.5;
      else if (column === index) diagonal.add(valueOf(cell));
      else if (!isInside) return 2;
      else if (!isNumeric(cell)) faults += at === 0 && !isSure ? 2 : 1.5;
      else if (valueOf(cell) !== 0) distances++;
      if (isInside && Math.abs(column - index) === 1) beside.add(valueOf(cell));
      if (faults >= 2) return 2;
    }
  }
  // A diagonal of similarities is let through, to be refused as such.
  const [own = 0] = diagonal;
  if (diagonal.size > 1 || ![0, 1, 100].includes(own) || beside.size === 0) {
    return 2;
  }
  // Zeros all down the edge are a diagonal, and this frame is off by one.
  const isOffByOne = diagonal.size === 0 && distances > 0 &&
    beside.size === 1 && beside.has(0);
  // Labels that are numbers let several frames fit. Take the best attested.
  const showsDiagonal = !isSure && diagonal.size > 0 && distances > 0;
  const doubt = frame.hasCorner ? 0 : showsDiagonal ? 0.1 : 0.2;
  return faults + (isOffByOne ? 0.5 : 0) + (own > 0 ? 0.25 : 0) + doubt;
}
