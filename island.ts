/** The command island: its help, its flags, and the short way for a call with none. */

import { ANY_FORM, readMatrix } from "./lib/cli/island_reading.ts";
import { FILE_FLAGS } from "./lib/cli/reading.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import { exactJob } from "./lib/island/exact/exact_job.ts";
import { writeNewick } from "./lib/island/write/newick.ts";
import { writeText } from "./lib/island/write/text.ts";

const HELP = `Usage: island [FLAGS] [FILE]

Builds a weighted tree from the distances between its leaves: PHYLIP, NEXUS, a
table, or one pair a line. Reads standard input when FILE is - or absent.

The matrix:
  --similarity TOP    the cells are similarities: 100 for ANI, 1 for shares;
                      or none, for distances that only look like those
  --missing X|drop    give missing cells the distance X, or leave samples out
  --absent W[,W...]   more codes for a missing cell, such as -99 or n.d.
  --halves HALF       lower, upper or mean: which half of a square counts
  --exclude A[,B...]  leave these samples out
The method:
  --method METHOD     exact: the tree that fits, or a refusal (the default)
                      nj: neighbour joining, for measured distances
                      bme: nj improved under balanced minimum evolution
                      upgma: average linkage, with a root
  --tolerance X       let each distance be up to X off the tree, and no more
Clusters:
  --clusters X[,Y...] print the clusters at each of these distances, as CSV;
                      or, with a figure and one distance, colour its leaves
  --linkage LINKAGE   single: chains of distances up to X (the default)
                      average: the UPGMA tree, cut at X
  --previous FILE     keep the numbers that the clusters have in this CSV
  --around NAME       the tree of this sample's cluster, with any outgroup
The tree:
  --outgroup A[,B...] root it between these samples and the rest
  --midpoint          root it halfway along the longest path
  --binary            resolve every fork into twos, with edges of length 0
  --short-labels      drop each name's folders, and an ending such as .fna.gz
  --plain-labels      write labels in letters, digits and _.- only
  --format FORMAT     newick, json, the SVG figures phylogram and cladogram, or
                      the contest's text, rosalind and svg (default: newick, or
                      text for an exact tree with no labels or root)
  --output FILE       write the result there, whole or not at all
How the file was saved (default: told from the content):
  --input KIND        contest, phylip, nexus, table or pairs
  --layout WORDS      square|lower|upper[,header][,labels][,diagonal]
  --name A,B          the two names in a list of pairs: headings, or #1,#3
  --column C          the distance in a list of pairs: a heading, or #4
  --sheet NAME   --separator C   --skip LINES   --encoding LABEL
Also: --strict (only a valid contest test), -h, --help, --version

Example:
  $ printf 'elm,oak,3\\nelm,yew,4\\noak,yew,5\\n' | island --method nj
  (elm:1,oak:2,yew:3);
`;

/** A call with no flags, as in a contest, loads only what it needs. */
async function solve(call: Call): Promise<Output> {
  if (!call.flags.isEmpty) {
    return (await import("./lib/cli/island_answer.ts")).answerFlags(call);
  }
  const tree = await readMatrix(call, ANY_FORM, exactJob(call.terminal.note));
  return [tree.island.labels ? writeNewick(tree) : writeText(tree)];
}

await run({
  name: "island",
  help: HELP,
  awaited: "a distance matrix",
  values: [
    "format",
    "input",
    "method",
    "tolerance",
    "layout",
    "column",
    "name",
    "halves",
    "similarity",
    "missing",
    "clusters",
    "linkage",
    "around",
    "previous",
    ...FILE_FLAGS,
  ],
  lists: ["absent", "exclude", "outgroup"],
  switches: ["strict", "midpoint", "binary", "short-labels", "plain-labels"],
  solve,
});
