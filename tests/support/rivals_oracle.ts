/** Tests every pair. Marks and margins must be whole numbers of some unit. */
export function naivePairs(
  students,
  { margin = 5, totalMargin = 10, within, for: name } = {},
) {
  const total = ({ scores }) => scores.reduce((sum, score) => sum + score, 0);
  const areRivals = (a, b) =>
    a.scores.every((score, s) =>
      Math.abs(score - b.scores[s]) <= (margin[s] ?? margin)
    ) &&
    (totalMargin === "none" || Math.abs(total(a) - total(b)) <= totalMargin) &&
    within?.(a) === within?.(b) &&
    (name === undefined || a.name === name || b.name === name);
  const keys = new Map(students.map((one) => [one, codePoints(one.name)]));
  const byName = (a, b) =>
    keys.get(a) < keys.get(b) ? -1 : keys.get(a) > keys.get(b) ? 1 : 0;
  const sorted = students.toSorted(byName);
  return sorted
    .flatMap((a, at) =>
      sorted.slice(at + 1).filter((b) => areRivals(a, b)).map((b) => [a, b])
    )
    .sort(([a, b], [c, d]) => byName(a, c) || byName(b, d));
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
