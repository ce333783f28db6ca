/** Answers a call of island that has flags, with a table of clusters or with a tree. */

import {
  requireContestIsland,
  requireContestSize,
} from "../island/contest/bounds.ts";
import type { Island, Reconstruction } from "../island/island.ts";
import { clusterJob, treeJob } from "../island/method.ts";
import {
  type IslandFormat,
  requireRoom,
  WRITERS,
} from "../island/write/format.ts";
import { ContestValidator } from "../read/contest/validator.ts";
import { loaded } from "./failure.ts";
import { type IslandRequest, requestOf } from "./island_flags.ts";
import { readMatrix } from "./island_reading.ts";
import type { Call, Output } from "./run.ts";

/** Refuses a wrong call before it reads anything. */
export async function answerFlags(call: Call): Promise<Output> {
  const { note } = call.terminal;
  const request = requestOf(call.flags);
  const { form, options, format, clusterTable } = request;
  if (clusterTable) {
    const { writeClusters } = await loaded(
      import("../island/write/clusters.ts"),
    );
    const job = clusterJob(options, clusterTable, note);
    return [writeClusters(await readMatrix(call, form, job), note)];
  }
  const tree = call.flags.has("strict")
    ? await readContestTree(call, request)
    : await readTree(call, request);
  return [WRITERS[format ?? usualFormat(tree.island)](tree)];
}

function readTree(
  call: Call,
  { form, options, format }: IslandRequest,
): Promise<Reconstruction> {
  const { note } = call.terminal;
  const job = treeJob(options, note, (size) => requireRoom(format, size));
  return readMatrix(call, form, job);
}

/** Holds the bytes, the size and the tree to the contest's own rules. */
async function readContestTree(
  call: Call,
  { form, options }: IslandRequest,
): Promise<Reconstruction> {
  const validator = new ContestValidator({ namesPerLine: 0 });
  const input = validator.watch(call.input);
  const job = treeJob(options, call.terminal.note, requireContestSize);
  const tree = await readMatrix({ ...call, input }, form, job);
  requireContestIsland(tree);
  validator.finish();
  return tree;
}

/** The contest's text has no place for labels or a root, and is for exact trees. */
function usualFormat({ labels, fit, root }: Island): IslandFormat {
  return labels || fit || root ? "newick" : "text";
}
