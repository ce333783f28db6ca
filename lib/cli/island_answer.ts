/** What island does with all that its flags ask for. */
import { clusterJob } from "../island/clusters.ts";
import {
  requireContestIsland,
  requireContestSize,
} from "../island/contest/bounds.ts";
import { notesOnFit } from "../island/estimate/report.ts";
import { treeJob } from "../island/method.ts";
import { plainLabels } from "../island/samples.ts";
import { requireRoom, WRITERS } from "../island/write/format.ts";
import { ContestValidator } from "../read/contest/validator.ts";
import { loaded } from "./failure.ts";
import { requestOf } from "./island_flags.ts";
import { readMatrix } from "./island_reading.ts";
import type { Call, Output } from "./run.ts";

/** Answers a call that has flags. */
export async function answerFlags(call: Call): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const request = requestOf(flags);
  const { options, format } = request;
  if (options.clusters !== undefined && format === undefined) {
    const { writeClusters } = await loaded(
      import("../island/write/clusters.ts"),
    );
    const { names, clusters } = await readMatrix(
      call,
      request,
      clusterJob(options, options.clusters, note),
    );
    return [
      writeClusters({
        names: options.plainLabels ? plainLabels(names, note) : names,
        clusters,
      }),
    ];
  }
  const validator = flags.has("strict") ? new ContestValidator(0) : undefined;
  const job = treeJob(options, note, (size) => {
    if (validator) requireContestSize(size);
    requireRoom(format, size);
  });
  const tree = await readMatrix(
    { ...call, input: validator?.watch(call.input) ?? call.input },
    request,
    job,
  );
  if (validator) requireContestIsland(tree);
  validator?.require();

  const { labels, fit, root } = tree.island;
  const output = WRITERS[format ?? (labels || fit || root ? "newick" : "text")](
    tree,
  );
  notesOnFit(tree.island).forEach((text) => note(text));
  return [output];
}
