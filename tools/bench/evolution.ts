/** Distances that no tree fits: DNA mutates down a tree, and is then compared. */
import { bitCount } from "../../lib/rivals/index/bit_count.ts";
import { Random, times } from "../../tests/support/random.ts";
import {
  binaryTree,
  neighboursOf,
  type Tree,
} from "../../tests/support/trees.ts";

/** How much DNA there is, how much a branch changes, and how that is reported. */
const MODELS = {
  species: {
    sites: 1024,
    mutations: 16,
    spell: (changes: number): string =>
      (-0.75 * Math.log1p(-Math.min(0.99, changes / 768))).toFixed(6),
  },
  outbreak: { sites: 4096, mutations: 1.5, spell: String },
} as const;

/** Jukes-Cantor distances, or counts with many ties and identical samples. */
export type Model = keyof typeof MODELS;

/** The true tree, and the lines of a PHYLIP square with tabs. */
export function evolve(size: number, model: Model): [Tree, Iterable<string>] {
  const { sites, mutations, spell } = MODELS[model];
  const random = new Random(1);
  const length = (): number => -mutations * Math.log(1 - random.next());
  const tree = binaryTree(random, size, "random", length);
  const genomes = genomesOf(tree, sites, random);
  const spellings = times(sites + 1, (changes) => spell(changes));
  function* lines(): Generator<string> {
    yield String(size);
    for (let a = 0; a < size; a++) {
      const row = times(
        size,
        (b) => spellings[differences(genomes[a], genomes[b])],
      );
      yield `t${a + 1}\t${row.join("\t")}`;
    }
  }
  return [tree, lines()];
}

/** By node. A site is one bit in each of two neighbouring words. */
function genomesOf(tree: Tree, sites: number, random: Random): Int32Array[] {
  const neighbours = neighboursOf(tree);
  const genomes = [new Int32Array(sites / 16)];
  const reached = [0];
  for (const node of reached) {
    for (const [next, length] of neighbours[node]) {
      if (genomes[next]) continue;
      const genome = genomes[next] = genomes[node].slice();
      reached.push(next);
      for (let time = 0; (time -= Math.log(1 - random.next())) < length;) {
        const [site, change] = [random.int(0, sites - 1), random.int(1, 3)];
        genome[2 * (site >> 5)] ^= (change & 1) << site;
        genome[2 * (site >> 5) + 1] ^= (change >> 1) << site;
      }
    }
  }
  return genomes;
}

function differences(a: Int32Array, b: Int32Array): number {
  let count = 0;
  for (let at = 0; at < a.length; at += 2) {
    count += bitCount(a[at] ^ b[at] | a[at + 1] ^ b[at + 1]);
  }
  return count;
}

/** How many of the true tree's inner edges the estimate lacks. */
export function missedEdges(truth: Tree, estimate: Tree): number {
  return splitsOf(truth).difference(splitsOf(estimate)).size;
}

/** For each edge, the leaves on the side away from leaf 0, as bits. */
function splitsOf(tree: Tree): Set<string> {
  const neighbours = neighboursOf(tree);
  const splits = new Set<string>();
  const beyond = (from: number, node: number): bigint => {
    let leaves = node < tree.size ? 1n << BigInt(node) : 0n;
    for (const [next] of neighbours[node]) {
      if (next !== from) leaves |= beyond(node, next);
    }
    splits.add(leaves.toString(32));
    return leaves;
  };
  beyond(-1, 0);
  return splits;
}
