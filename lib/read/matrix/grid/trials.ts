/**
 * Tries each layout on a table's first rows. A trial uses the same reader as
 * the whole file will, so the two cannot disagree.
 */
import type { RowSink } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { checkedCount } from "../../numbers.ts";
import type { CellParser } from "../distances.ts";
import { LAYOUTS } from "../layout/layout.ts";
import { Trial } from "../layout/trial.ts";
import type { Frame } from "./frame.ts";
import { GridReader } from "./grid_reader.ts";
import { type Placement, placementOf } from "./placement.ts";
import { isRare } from "./rare.ts";

/**
 * One trial for each layout, in O(the frame's cells) each. They come in three
 * groups, and within each in the order of `LAYOUTS`:
 *
 * 1. The ordinary readings.
 * 2. Those that find cells missing, unless the user expects that.
 * 3. The rare readings.
 */
export function trialsOf(
  frame: Frame,
  parser: CellParser,
  expectsMissing: boolean = false,
): Trial<Placement>[] {
  const trials = LAYOUTS.map((layout) =>
    tried(placementOf(layout, frame), parser, frame.isWholeFile)
  );
  const usual = trials.filter((trial) => !isRare(trial));
  const expected = usual.filter((trial) =>
    expectsMissing || !trial.someDistance(Number.isNaN)
  );
  // The set keeps each trial in its first place.
  return [...new Set([...expected, ...usual, ...trials])];
}

function tried(
  placement: Placement,
  parser: CellParser,
  isWholeFile: boolean,
): Trial<Placement> {
  const { names, body, topLine } = placement;
  // Where the size is unknown, allow one more sample for a row or name that is
  // left out.
  const capacity = placement.size ?? (names.length || body.length) + 1;
  const trial = new Trial(placement);
  trial.isWholeFile = isWholeFile;
  const start = (sampleNames: readonly string[] = []): RowSink<void> => {
    trial.names = sampleNames;
    return { add: (row) => trial.add(row), finish() {} };
  };
  try {
    checkedCount(
      capacity,
      "columns of distances",
      [1, LIMITS.countries],
      topLine,
    );
    const reader = new GridReader(placement, parser, capacity, start);
    for (const row of body) reader.read(row);
    if (isWholeFile) reader.finish();
  } catch (error) {
    trial.stop(error);
  }
  return trial;
}
