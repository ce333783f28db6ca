/** Words a misfit as a proof that a reader can check by hand. */
import { option } from "../../options.ts";
import { InputError } from "../../input_error.ts";
import { listed } from "../../wording.ts";
import { countryName } from "../island.ts";
import { lastPlace, roundTo } from "../precision.ts";
import { type Misfit, topGap, type Witness } from "./witness.ts";

/** The three ways to split four things into two pairs. */
const PAIRINGS = [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]] as const;
/** Each side of a triangle, with the corner opposite. */
const SIDES = [[0, 1, 2], [0, 2, 1], [1, 2, 0]] as const;
type Side = typeof SIDES[number];

interface Voice {
  name(leaf: number): string;
  cell(a: number, b: number): string;
  number(value: number): number;
}

/** `labels`, if any, must reach the misfit's row and column. */
export function refusal(
  misfit: Misfit,
  labels: readonly string[] | undefined,
  tolerance: number | undefined,
): InputError {
  const { row, column, found, required, witness } = misfit;
  const values = witness?.between.flat() ?? [found, required];
  const place = lastPlace(Math.max(...values));
  const name = (leaf: number): string => countryName(leaf + 1, labels);
  const voice: Voice = {
    name,
    cell: (a, b) => `d(${name(a)},${name(b)})`,
    number: (value) =>
      Number.isInteger(2 * value) ? value : roundTo(place, value),
  };
  const lines = witness === undefined
    ? [`${mirrorFault(misfit, voice)}.`]
    : witness.leaves.length === 3
    ? triangleProof(witness, voice)
    : quartetProof(witness, required, voice);
  const head = `found ${voice.cell(row, column)} = ${voice.number(found)}`;
  const hint = advice(misfit, values.map(voice.number), tolerance);
  return new InputError(
    `${head}, ${[...lines, ...hint].join("\n")}`,
    misfit.line,
  );
}

function mirrorFault({ row, column, required }: Misfit, voice: Voice): string {
  if (row === column) return "but the diagonal must be 0";
  return `but the cells before it require ${voice.number(required)}, ` +
    `as in ${voice.cell(column, row)}: the matrix is not symmetric`;
}

function triangleProof({ leaves, between }: Witness, voice: Voice): string[] {
  const excess = ([a, b, via]: readonly number[]): number =>
    between[a][b] - between[a][via] - between[via][b];
  const side = SIDES.reduce((worst, next) =>
    excess(next) > excess(worst) ? next : worst
  );
  const [a, b, via] = side;
  const [, x, y] = between[0];
  const bound = via === 0
    ? `at most ${voice.number(x + y)}`
    : `at least ${voice.number(Math.abs(x - y))}`;
  return [
    `but the cells before it require ${bound}.`,
    `No tree fits countries ${names(leaves, voice)}: they break the triangle ` +
    `inequality by ${voice.number(excess(side))}.`,
    `  ${voice.cell(leaves[a], leaves[b])} = ${voice.number(between[a][b])}`,
    pairSum({ leaves, between }, [a, via, via, b], voice),
  ];
}

function quartetProof(
  witness: Witness,
  required: number,
  voice: Voice,
): string[] {
  const { leaves, between } = witness;
  const [x, y, z] = PAIRINGS.map(([a, b, c, d]) =>
    between[a][b] + between[c][d]
  );
  return [
    `but the other cells so far require ${voice.number(required)}.`,
    `No tree fits countries ${names(leaves, voice)}: the two largest of ` +
    `these sums must be equal, and miss by ${voice.number(topGap(x, y, z))}.`,
    ...PAIRINGS.map((pairs) => pairSum(witness, pairs, voice)),
  ];
}

function pairSum(
  { leaves, between }: Witness,
  [a, b, c, d]: readonly number[],
  { cell, number }: Voice,
): string {
  const [x, y] = [between[a][b], between[c][d]];
  return `  ${cell(leaves[a], leaves[b])} + ${cell(leaves[c], leaves[d])} = ` +
    `${number(x)} + ${number(y)} = ${number(x + y)}`;
}

function names(leaves: readonly number[], voice: Voice): string {
  const inOrder = leaves.toSorted((a, b) => a - b);
  return listed(inOrder.map(voice.name));
}

function advice(
  { miss, witness, row, column }: Misfit,
  values: readonly number[],
  tolerance: number | undefined,
): string[] {
  const lines: string[] = [];
  if (tolerance) {
    lines.push(
      `A cell is ${Number(miss.toPrecision(3))} off the tree, past the ` +
        `tolerance of ${tolerance}. Cells of earlier rows are quoted to ` +
        "within that tolerance.",
    );
  }
  const largest = Math.max(...values);
  const unit = Math.max(roundingUnit(values), 1e-6 * largest);
  const isSmall = miss <= 6 * Math.max(unit, tolerance ?? 0) &&
    miss <= largest / 50;
  if (isSmall && row !== column) {
    const enough = `1e${Math.ceil(Math.log10(5 * Math.max(miss, unit)))}`;
    lines.push(`That looks like rounding: try ${option("tolerance", enough)}.`);
  } else if (witness !== undefined) {
    lines.push("Estimated distances need a neighbour-joining tool.");
  }
  return lines;
}

/** The largest value's last digit, had it as many digits as any value has. */
function roundingUnit(values: readonly number[]): number {
  const digits = values.map((value) =>
    value.toExponential().replace(/\.|e.*/g, "").length
  );
  const leading = Math.floor(Math.log10(Math.max(...values)));
  return Math.min(1, 10 ** (leading + 1 - Math.max(...digits)));
}
