/**
 * What the usual headings of a gradebook mean: which are names, which are IDs,
 * and which head numbers that are not marks. It also trims what platforms such
 * as Canvas and Moodle add to a heading.
 */
import { fold } from "../../../fold.ts";

// Each list of headings has its likeliest first, without spaces or punctuation.
/** The plainest headings for a whole name. They win over the other ones. */
const PLAIN_NAMES = ["name", "student", "姓名"];
const OTHER_NAMES = (
  "studentname fullname studentfullname studentsname nameofstudent 学生姓名 " +
  "學生姓名 考生姓名 名字 学生 氏名 pupil pupilname learner learnername candidatename " +
  "names students displayname nombrecompleto nomcomplet schüler élève"
).split(" ");
const GIVEN_NAMES = (
  "firstname givenname givennames forename studentfirstname vorname prénom " +
  "prenom nombre nombres voornaam nome imię förnamn 名 first"
).split(" ");
const FAMILY_NAMES = (
  "lastname surname familyname studentlastname nachname familienname nom " +
  "nomdefamille apellido apellidos achternaam cognome sobrenome nazwisko efternamn 姓 last"
).split(" ");

/** The default subjects, which are those of the contest problem that rivals solves. */
export const CONTEST_HEADINGS: readonly (readonly string[])[] = [
  ["chinese", "语文"],
  ["math", "数学"],
  ["english", "英语"],
];

/** The ID, points or kind of grade that a platform appends: "(1501)", "[10]", "/ 20". */
const APPENDED =
  /(?: ?(?:\([^()]*\)|（[^（）]*）|\[[^[\]]*\]|<[^<>]*>| points grade|\| ?\d+|\/ ?\d+))$/;
const MOST_APPENDED = 3;
const LONGEST_APPENDED = 200;
/** Moodle starts with the kind of activity, in the site's language. */
const PREFIX = /^[^:：]{1,40}(?:: |： ?)/;
const PERSON_ID =
  /^(?:(?:student|pupil|candidate|participant|patient|user|sisuser|sislogin|orgdefined|roll)(?:id|no|number)|[su]?id|idnumber|uin|username|email(?:address)?|matrikelnummer|学号|學號|考号)$/;

const NEVER_A_MARK = new RegExp(
  [
    "\\b(?:[sup]?id|uin|roll|seat|username|phone|mobile|zip|timestamp|date|dob|lateness|possible)\\b",
    "\\b(?:(?:student|user|org ?defined)id|rollno|matri[ck]\\w*)\\b",
    "\\b(?:no|nr|num|number|code|index)$|^(?:#|s ?n|sl|sr|unnamed 0|out of|full marks?|time)$",
    "\\bmax(?:imum)?\\b(?! \\d)|\\b(?:submission|start|end) time\\b|^last (?:access|download|modif)",
    "号|號|满分|时间|日期",
  ].join("|"),
);
const UNLIKELY_MARK =
  /(?:^|[^a-z])(?:no|number|class|section|total|sum|average|rank|age|year)(?:$|[^a-z])|班|总分|平均|名次|排名/;

/** The columns of the name, the given name first; none if no heading says. */
export function usualNameColumns(headings: readonly string[]): number[] {
  const keys = headings.map(keyOf);
  // The column of the likeliest heading in a list, or none.
  const find = (known: readonly string[]): number[] =>
    known.map((key) => keys.indexOf(key)).filter((at) => at >= 0).slice(0, 1);
  const whole = find(PLAIN_NAMES);
  const given = find(GIVEN_NAMES);
  const family = find(FAMILY_NAMES);
  const parts = [...given, ...family];
  // "First" or "Last" alone may well be a test, and not a name.
  const hasOnePart = parts.length === 1 &&
    !/^(first|last)$/.test(keys[parts[0]]);
  // Beside one part of a name, "Name" is the other part.
  if (hasOnePart && keys[whole[0]] === "name") {
    return given.length > 0 ? [...given, ...whole] : [...whole, ...family];
  }
  if (whole.length > 0) return whole;
  const full = find(OTHER_NAMES);
  if (full.length > 0) return full;
  return hasOnePart || parts.length === 2 ? parts : [];
}

/** Whether one of the cells is a usual heading for a name or an ID. A student's row seldom holds one. */
export function hasKnownHeading(cells: readonly string[]): boolean {
  return usualNameColumns(cells).length > 0 || idColumns(cells).length > 0;
}

/** A folded heading, and what is left as each appended part comes off: "lab (real) [10]", "lab (real)", "lab". */
export function shortForms(folded: string): string[] {
  const forms = [folded];
  let rest = folded;
  while (forms.length <= MOST_APPENDED) {
    // The pattern is slow on long text, so it sees only the end.
    const end = rest.slice(-LONGEST_APPENDED);
    if (!APPENDED.test(end)) break;
    rest = rest.slice(0, -LONGEST_APPENDED) + end.replace(APPENDED, "");
    if (rest === "") break;
    forms.push(rest);
  }
  return forms;
}

/** Whether the heading is that of an ID, a maximum or a time. */
export function isNeverAMark(heading: string): boolean {
  // "StudentID" becomes "Student ID".
  const spaced = heading.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  const short = shortForms(fold(spaced)).at(-1) as string;
  return NEVER_A_MARK.test(short.replace(/[\s_.:/-]+/g, " ").trim()) ||
    /\((?:max(?:imum)?|max points|points possible)\)$/i.test(heading);
}

/** Whether there is a heading, and not that of a total, a class or an age. IDs are for `isNeverAMark`. */
export function isLikelyMark(heading: string = ""): boolean {
  const short = shortForms(fold(heading)).at(-1) as string;
  return heading !== "" && !UNLIKELY_MARK.test(short);
}

/** A folded heading without what Moodle puts before it. */
export function withoutPrefix(folded: string): string {
  return folded.replace(PREFIX, "");
}

/** The columns that tell one person from another. */
export function idColumns(headings: readonly string[]): number[] {
  return [...headings.keys()].filter((at) =>
    PERSON_ID.test(keyOf(headings[at]))
  );
}

function keyOf(heading: string): string {
  return fold(heading).replace(/[\s_.'’:()-]/g, "");
}
