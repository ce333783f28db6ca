/**
 * Turns a caller's students and options into what the algorithms take: a
 * `Roster`, which holds the students by number in flat arrays, and a `Query`,
 * which says which pairs are wanted. Each value is checked on the way, since
 * JavaScript does not enforce the types.
 */
import { unexpected } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import type { Note } from "../options.ts";
import { checkQuery, isBest, type Query, queryFrom } from "../rivals/query.ts";
import { requireRoomToMatch, RosterBuilder } from "../rivals/roster/builder.ts";
import { Directory } from "../rivals/roster/directory.ts";
import { noteOnRounding } from "../rivals/roster/marks.ts";
import type { Roster } from "../rivals/roster/roster.ts";
import { describe, quote } from "../wording.ts";
import { noteFor, requireType } from "./options.ts";
import type { MatchOptions, Student } from "./student.ts";

/** A call of the library, checked and ready for an algorithm. */
interface Enrolment<Kind> {
  /** The caller's own objects, in the roster's order. */
  readonly list: Kind[];
  readonly roster: Roster;
  readonly query: Query;
  /** The values that `across` gave, as text, by their numbers in the roster. */
  readonly sides: string[];
}

/** Reads the students once. Refuses a bad student or option. O(N). */
export function enrol<Kind extends Student>(
  students: Iterable<Kind>,
  options: MatchOptions<Kind>,
): Enrolment<Kind> {
  if (!(Symbol.iterator in Object(students))) {
    throw unexpected(describe(students), "a list of students");
  }
  const { within, across, optimal, everyone } = options;
  requireType("function", { within, across });
  requireType("string", { for: options.for });
  requireType("boolean", { optimal, everyone });
  const query = queryFrom(options);
  const note = noteFor(options);

  const list: Kind[] = [];
  const sides: string[] = [];
  // The builder needs the number of subjects, so it waits for the first student.
  let builder: RosterBuilder | undefined;
  for (const student of students) {
    requireName(student, list.length);
    const scores = checkedScores(student, builder?.subjects);
    builder ??= new RosterBuilder(scores.length, "rounded");
    builder.names.add(student.name);
    builder.add(scores);
    if (within) builder.classes.add(keyOf(student, within, "class"));
    if (across) {
      const side = keyOf(student, across, "side");
      const sideNumber = builder.sides.add(side);
      sides[sideNumber] ??= String(side);
    }
    list.push(student);
    if (isBest(query)) requireRoomToMatch(list.length);
  }
  // With no students, the number of subjects is unknown. An empty roster claims
  // one, and the query is not checked against that.
  const roster = (builder ?? new RosterBuilder(1, "exact")).finish();
  if (roster.isRounded) note(noteOnRounding(roster.places));
  if (roster.size > 0) checkQuery(query, roster.subjects);
  return { list, roster, query, sides };
}

function requireName(student: Student, index: number): void {
  const name = student?.name;
  if (typeof name === "string" && name.isWellFormed()) return;
  throw unexpected(
    `${describe(name)} at index ${index}`,
    "a name in well-formed text",
  );
}

/** `subjects` is how many scores the earlier students had, if there were any. */
function checkedScores(
  { name, scores }: Student,
  subjects?: number,
): readonly number[] {
  const refuse = (found: string, wanted: string): never => {
    throw unexpected(`${found} for ${quote(name)}`, wanted);
  };
  if (!Array.isArray(scores)) refuse(describe(scores), "an array of scores");
  if (scores.length !== (subjects ?? scores.length)) {
    refuse(`${scores.length} scores`, `${subjects}, as for the others`);
  }
  for (const score of scores) {
    if (!(typeof score === "number" && Math.abs(score) < TOO_LARGE)) {
      refuse(
        describe(score),
        `a number of at most ${LIMITS.digits} digits before its point`,
      );
    }
  }
  return scores;
}

/** The student's class or side, as the caller's function gives it. */
function keyOf<Kind extends Student>(
  student: Kind,
  give: (student: Kind) => unknown,
  what: "class" | "side",
): unknown {
  const key = give(student);
  if (typeof key === "string" || Number.isFinite(key)) return key;
  throw unexpected(
    `the ${what} ${describe(key)} for ${quote(student.name)}`,
    "a string or a number",
  );
}

/**
 * The groups of `avoid`, by their students' numbers in the roster. A member is
 * either an object in `list`, or is looked up by its name.
 */
export function numberedGroups(
  groups: Iterable<Iterable<Student | string>>,
  list: readonly Student[],
  roster: Roster,
  note: Note,
): number[][] {
  const numbers = new Map<unknown, number>(
    list.map((student, at) => [student, at]),
  );
  const numberOrName = (member: Student | string): number | string => {
    const number = numbers.get(member);
    if (number !== undefined) return number;
    const name = typeof member === "string" ? member : member?.name;
    if (typeof name === "string") return name;
    throw unexpected(describe(member), "a student or a name in avoid");
  };
  return new Directory(roster.names).resolve(
    itemsOf(groups).map((group) => itemsOf(group).map(numberOrName)),
    "pass the students themselves",
    note,
  );
}

/** Refuses a string, whose letters would otherwise be taken for names. */
function itemsOf<Item>(items: Iterable<Item>): Item[] {
  if (typeof items === "object" && Symbol.iterator in Object(items)) {
    return [...items];
  }
  throw unexpected(describe(items), "lists of students or names for avoid");
}
