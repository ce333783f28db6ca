/**
 * Reads the format of the contest problem that rivals solves: a count, and then
 * a name and three scores on each line.
 *
 *     2
 *     ada 90 85 70
 *     bo 88 80 75
 */
import { option } from "../../options.ts";
import { unexpected } from "../../input_error.ts";
import { CONTEST, LIMITS } from "../../limits.ts";
import {
  requireRoomToMatch,
  RosterBuilder,
} from "../../rivals/roster/builder.ts";
import { tenTo } from "../../rivals/roster/decimal.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import { plural, quote } from "../../wording.ts";
import { exactDecimal, parseCount } from "../numbers.ts";
import {
  isBlank,
  isDigit,
  isLineEnd,
  POINT,
  skipBlanks,
  wordEnd,
  ZERO,
} from "../bytes.ts";
import type { Scanner } from "../scanner.ts";

/** The subjects, in the order of their scores. */
export const CONTEST_SUBJECTS: readonly string[] = [
  "Chinese",
  "Math",
  "English",
];

/** Nine digits always fit 32 bits. */
const SHORT_DIGITS = 9;

/**
 * Starts on the count's line. `isBestMatching` holds the count to that method's
 * limit. O(input): a large count alone allocates nothing.
 */
export async function readContestStudents(
  scanner: Scanner,
  isStrict: boolean,
  isBestMatching: boolean = false,
): Promise<Roster> {
  const bounds = [isStrict ? 1 : 0, LIMITS.students] as const;
  const count = parseCount(
    scanner.peekLine(),
    "students",
    bounds,
    scanner.line,
  );
  if (isBestMatching) requireRoomToMatch(count, scanner.line);
  scanner.endLine(scanner.lineEnd());
  const roster = new RosterBuilder(CONTEST_SUBJECTS.length, "exact");
  while (await scanner.awaitLine()) {
    readHeldLines(scanner, roster, count, isStrict);
  }
  if (roster.size === count) return roster.finish();
  const found = `the end of the input after ${plural(roster.size, "student")}`;
  throw unexpected(found, plural(count, "student"), scanner.line);
}

/** Reads the lines that the scanner holds. It never awaits, which keeps the loop fast. */
function readHeldLines(
  scanner: Scanner,
  roster: RosterBuilder,
  count: number,
  isStrict: boolean,
): void {
  const scores = new Float64Array(roster.subjects);
  while (scanner.hasLine()) {
    const { line } = scanner;
    if (roster.size === count) {
      throw unexpected(
        `an extra row, ${quote(scanner.peekLine())}`,
        `only ${plural(count, "student")}`,
        line,
      );
    }
    readScores(scanner, readName(scanner, roster), scores);
    roster.add(scores, line);
    if (isStrict) requireContestStudent(roster, scores, line);
  }
}

/** Returns where the name ends. */
function readName(scanner: Scanner, { names }: RosterBuilder): number {
  const { bytes } = scanner;
  const start = skipBlanks(bytes, scanner.at);
  const end = wordEnd(bytes, start);
  let bits = 0;
  for (let at = start; at < end; at++) bits |= bytes[at];
  // Some byte has its top bit set, so the name is not ASCII. Decoding checks that it is UTF-8.
  if (bits >= 0x80) scanner.text(start, end);
  names.addBytes(bytes, start, end, scanner.line);
  return end;
}

/** Reads short decimals straight from their bytes, and hands any other word to `parseScore`. */
function readScores(scanner: Scanner, at: number, scores: Float64Array): void {
  const { bytes } = scanner;
  let count = 0;
  while (
    !isLineEnd(bytes[at = skipBlanks(bytes, at)]) && count < scores.length
  ) {
    const start = at;
    let value = 0;
    let point = -1;
    for (
      ;
      isDigit(bytes[at]) || (bytes[at] === POINT && point < 0 && at > start);
      at++
    ) {
      if (bytes[at] === POINT) point = at;
      // `| 0` keeps the sum an integer. If it overflows, the word is too long to be plain.
      else value = (value * 10 + bytes[at] - ZERO) | 0;
    }
    const isPlain = at - start <= SHORT_DIGITS &&
      (isBlank(bytes[at]) || isLineEnd(bytes[at]));
    scores[count++] = isPlain
      ? (point < 0 ? value : value / tenTo(at - point - 1))
      : parseScore(scanner, start, at = wordEnd(bytes, at));
  }
  if (count < scores.length || !isLineEnd(bytes[at])) {
    const found = count < scores.length
      ? plural(count, "score")
      : "an extra value";
    throw unexpected(
      `${found} in ${quote(scanner.peekLine())}`,
      "a name and 3 scores",
      scanner.line,
    );
  }
  scanner.endLine(at);
}

function parseScore(scanner: Scanner, from: number, to: number): number {
  const text = scanner.text(from, to);
  const score = exactDecimal(text);
  if (typeof score === "number") return score;
  // In place of a number, `exactDecimal` gives the words for what was wanted.
  throw unexpected(`${quote(text)} where a score belongs`, score, scanner.line);
}

function requireContestStudent(
  { names, size }: RosterBuilder,
  scores: Float64Array,
  line: number,
): void {
  const refuse = (found: string, wanted: string): never => {
    throw unexpected(found, `${wanted} under ${option("strict")}`, line);
  };
  const name = names.text(size - 1);
  if ([...name].length > CONTEST.nameCharacters) {
    refuse(
      `the name ${quote(name)}`,
      `at most ${CONTEST.nameCharacters} characters`,
    );
  }
  if (size > 1 && names.compare(size - 2, size - 1) > 0) {
    refuse(
      `${quote(name)} after ${quote(names.text(size - 2))}`,
      "names in order",
    );
  }
  for (const score of scores) {
    if (Number.isInteger(score) && score <= CONTEST.highestScore) continue;
    refuse(
      `the score ${score}`,
      `a whole number from 0 to ${CONTEST.highestScore}`,
    );
  }
}
