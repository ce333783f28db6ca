import { times } from "../random.ts";

/** Tests every pair. Marks and margins must be whole numbers of some unit. */
export function naivePairs(
  students,
  rule = {},
) {
  const { margin = 5, within, across, for: name } = rule;
  const { totalMargin = rule.margin === undefined ? 10 : "none" } = rule;
  const total = ({ scores }) => scores.reduce((sum, score) => sum + score, 0);
  const isWithin = (gap, most) => most === "none" || Math.abs(gap) <= most;
  const areRivals = (a, b) =>
    a.scores.every((score, s) =>
      isWithin(score - b.scores[s], Array.isArray(margin) ? margin[s] : margin)
    ) &&
    isWithin(total(a) - total(b), totalMargin) &&
    (!across || across(a) !== across(b)) &&
    within?.(a) === within?.(b) &&
    (name === undefined || a.name === name || b.name === name);
  const keys = new Map(students.map((one) => [one, codePoints(one.name)]));
  const byName = (a, b) =>
    keys.get(a) < keys.get(b) ? -1 : keys.get(a) > keys.get(b) ? 1 : 0;
  const sorted = students.toSorted(byName);
  const ranks = new Map(sorted.map((one, rank) => [one, rank]));
  return sorted
    .flatMap((a, at) =>
      sorted.slice(at + 1).filter((b) => areRivals(a, b)).map((b) => [a, b])
    )
    .sort(([a, b], [c, d]) => byName(a, c) || ranks.get(b) - ranks.get(d));
}

const gapOf = ([a, b]) =>
  a.scores.reduce((sum, score, s) => sum + Math.abs(score - b.scores[s]), 0);

/** Sorts every pair by its gap, and takes those whose students are free. */
export function naiveMatching(students, options) {
  const pairs = naivePairs(students, options);
  const free = new Set(inNameOrder(students));
  const taken = new Set(
    pairs.toSorted((a, b) => gapOf(a) - gapOf(b))
      .filter(([a, b]) =>
        free.has(a) && free.has(b) && free.delete(a) && free.delete(b)
      ),
  );
  return {
    pairs: pairs.filter((pair) => taken.has(pair)),
    unmatched: [...free],
  };
}

/** Sorts each student's rivals by gap, and then by name. */
export function naiveNearest(students, count, options) {
  const pairs = naivePairs(students, options).flatMap((
    [a, b],
  ) => [[a, b], [b, a]]);
  const order = inNameOrder(students);
  return order.flatMap((student) =>
    pairs.filter(([a]) => a === student)
      .sort((a, b) =>
        gapOf(a) - gapOf(b) || order.indexOf(a[1]) - order.indexOf(b[1])
      )
      .slice(0, count)
  );
}

function inNameOrder(students) {
  return students.map((one) => [codePoints(one.name), one])
    .sort(([a], [b]) => a < b ? -1 : +(a > b)).map(([, one]) => one);
}

/** The last two sort one way by code point, and the other by UTF-16 unit. */
const LETTERS = ["a", "b", "B", "é", "李", "\uff5e", "\u{1f600}"];

/** Students with short names, so that many share one. */
export function crowd(random, size, subjects, mark) {
  const longest = random.pick([1, 2, 12]);
  return times(size, (id) => ({
    id,
    name: times(random.int(1, longest), () => random.pick(LETTERS)).join(""),
    scores: times(subjects, mark),
    room: random.int(1, 3),
    side: random.int(0, 1 + id % 2),
  }));
}

/** The statement's output for these pairs. */
export function pairLines(pairs, separator = " ") {
  return pairs.map(([a, b]) => `${a.name}${separator}${b.name}\n`).join("");
}

function codePoints(name) {
  return [...name]
    .map((letter) => letter.codePointAt(0).toString(16).padStart(6, "0"))
    .join("");
}

/** The most pairs and their least sum of gaps, by trying every matching. */
export function bestByBruteForce(students, pairs, gap) {
  return bestOfEachSet(gapTable(students, pairs, gap)).at(-1);
}

/**
 * The least sum of gaps with everyone in a pair but for one trio, by trying
 * every trio. It is infinite if there is no such arrangement.
 */
export function bestTrioByBruteForce(students, pairs, gap) {
  const gaps = gapTable(students, pairs, gap);
  const best = bestOfEachSet(gaps);
  let least = Infinity;
  gaps.forEach((row, a) =>
    row.forEach((ab, b) =>
      row.forEach((ac, c) => {
        if (gaps[b][c] === undefined) return;
        const [count, sum] = best[best.length - 1 ^ 1 << a ^ 1 << b ^ 1 << c];
        if (2 * count + 3 !== students.length) return;
        least = Math.min(least, sum + ab + ac + gaps[b][c]);
      })
    )
  );
  return least;
}

/** By two places in the list: their gap, with holes where no pair is allowed. */
function gapTable(students, pairs, gap) {
  const gaps = students.map(() => []);
  for (const pair of pairs) {
    const [a, b] = pair.map((one) => students.indexOf(one));
    if (a >= 0 && b >= 0) gaps[a][b] = gaps[b][a] = gap(...pair);
  }
  return gaps;
}

/** By set of students, as bits: its most pairs, and their least sum of gaps. */
function bestOfEachSet(gaps) {
  const best = [[0, 0]];
  for (let set = 1; set < 1 << gaps.length; set++) {
    const first = 31 - Math.clz32(set);
    const rest = set ^ 1 << first;
    best[set] = best[rest];
    gaps[first].forEach((gap, other) => {
      if (!(rest >> other & 1)) return;
      const [count, sum] = best[rest ^ 1 << other];
      const [most, least] = best[set];
      if (count + 1 > most || (count + 1 === most && sum + gap < least)) {
        best[set] = [count + 1, sum + gap];
      }
    });
  }
  return best;
}
