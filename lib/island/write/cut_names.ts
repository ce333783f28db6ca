/**
 * Cuts long names down to what a map has room for. A name is cut at its end. If
 * two would then look alike, the cut is tried in the middle, and failing that the
 * name stays whole.
 */

/** A name with more letters than this is cut. */
const LONGEST_NAME = 32;
/** The letters that stay before a cut in a name's middle. */
const KEPT_START = 14;

/** Each name as it is to be shown. O(the names). */
export function shortened(names: readonly string[]): string[] {
  const cuts = names.map(cutsOf);
  const uses = Map.groupBy(cuts.flat(), (cut) => cut);
  return names.map((name, at) =>
    cuts[at].find((cut) => uses.get(cut)?.length === 1) ?? name
  );
}

/** The ways to show the name, the best first. */
function cutsOf(name: string): string[] {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return [name];
  const keptEnd = LONGEST_NAME - 1 - KEPT_START;
  const part = (from: number, to?: number): string =>
    letters.slice(from, to).join("");
  const atEnd = `${part(0, LONGEST_NAME - 1)}…`;
  const inMiddle = `${part(0, KEPT_START)}…${part(-keptEnd)}`;
  return [atEnd, inMiddle];
}
