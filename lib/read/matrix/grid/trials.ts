/** Tests the layouts against a table's first rows. */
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
 * One trial for each of the twenty layouts, in O(the frame's rows) each. They keep
 * their order, but that a rare variant goes last, and before it any that finds
 * cells missing where the user expects none.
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
  return [...new Set([...expected, ...usual, ...trials])];
}

function tried(
  placement: Placement,
  parser: CellParser,
  isWholeFile: boolean,
): Trial<Placement> {
  const { names, body, topLine } = placement;
  const room = placement.size ?? (names.length || body.length) + 1;
  const trial = new Trial(placement);
  trial.isWholeFile = isWholeFile;
  try {
    checkedCount(room, "columns of distances", [1, LIMITS.countries], topLine);
    const reader = new GridReader(placement, parser, room, (labels = []) => {
      trial.names = labels;
      return { add: (row) => trial.add(row), finish() {} };
    });
    for (const row of body) reader.read(row);
    if (isWholeFile) reader.finish();
  } catch (error) {
    trial.stop(error);
  }
  return trial;
}
