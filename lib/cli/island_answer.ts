/** Answers a call of island that has flags: reads, runs, and writes a tree or a table of clusters. */

import type { PreviousClusters } from "../island/clusters/previous.ts";
import { requireContestIsland, requireContestSize } from "../island/contest.ts";
import type { Island, Reconstruction } from "../island/island.ts";
import { runJob } from "../island/run.ts";
import {
  type IslandFormat,
  requireRoom,
  WRITERS,
} from "../island/write/format.ts";
import { ContestValidator } from "../read/contest/validator.ts";
import { quoteWhole } from "../wording.ts";
import { loaded } from "./failure.ts";
import { type IslandRequest, requestOf } from "./island_flags.ts";
import { readMatrix } from "./island_reading.ts";
import type { Call, Output } from "./run.ts";

/** Refuses a wrong call before it reads anything. */
export async function answerFlags(call: Call): Promise<Output> {
  const request = requestOf(call.flags);
  const result = call.flags.has("strict")
    ? await readContestTree(call, request)
    : await readResult(call, request);
  const { settings, format } = request;
  if (settings.tree !== "unused") {
    return [WRITERS[format ?? usualFormat(result.island)](result)];
  }
  const { writeClusters } = await loaded(import("../island/write/clusters.ts"));
  return [writeClusters(result.island, call.terminal.note)];
}

async function readResult(
  call: Call,
  { form, settings, format }: IslandRequest,
): Promise<Reconstruction> {
  const job = runJob({
    settings,
    note: call.terminal.note,
    previous: await readPrevious(call, settings.thresholds),
    requireSize: (size) => requireRoom(format, size),
  });
  return await readMatrix(call, form, job);
}

/** The table that `--previous` names, if it is given. */
async function readPrevious(
  { flags, terminal }: Call,
  thresholds: readonly number[],
): Promise<PreviousClusters | undefined> {
  const path = flags.text("previous");
  if (path === undefined) return;
  const { readOtherFile } = await import("./files.ts");
  const { previousReader } = await import("../read/previous_clusters.ts");
  const title = `the previous clusters, ${quoteWhole(path)}`;
  const file = { path, title, mainInput: "matrix" };
  return await readOtherFile(file, terminal, () => ({
    // As in a gradebook, every row is as wide as the header.
    kind: "gradebook",
    text: (_, asTable) => asTable(),
    table: (table) => previousReader(table, thresholds),
  }));
}

/** Holds the bytes, the size and the tree to the contest's own rules. */
async function readContestTree(
  call: Call,
  { form, settings }: IslandRequest,
): Promise<Reconstruction> {
  const validator = new ContestValidator({ namesPerLine: 0 });
  const input = validator.watch(call.input);
  const { note } = call.terminal;
  const job = runJob({ settings, note, requireSize: requireContestSize });
  const tree = await readMatrix({ ...call, input }, form, job);
  requireContestIsland(tree);
  validator.finish();
  return tree;
}

/** The contest's text has no place for labels or a root, and is for exact trees. */
function usualFormat({ labels, fit, root }: Island): IslandFormat {
  return labels || fit || root ? "newick" : "text";
}
