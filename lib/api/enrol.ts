/** Checks a caller's students, whose types may be a mere promise. */
import { unexpected } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import type { Note } from "../options.ts";
import { RosterBuilder } from "../rivals/roster/builder.ts";
import { Directory } from "../rivals/roster/directory.ts";
import type { Roster } from "../rivals/roster/roster.ts";
import { describe, quote } from "../wording.ts";
import { requireType } from "./options.ts";
import type { RivalOptions, Student } from "./student.ts";

/** The students as a list and as a roster, in O(N). Refuses a bad one. */
export function enrol<Kind extends Student>(
  students: Iterable<Kind>,
  { within, across, for: name }: RivalOptions<Kind>,
): [Kind[], Roster] {
  if (!(Symbol.iterator in Object(students))) {
    throw unexpected(describe(students), "a list of students");
  }
  requireType("function", { within, across });
  requireType("string", { for: name });
  const list: Kind[] = [];
  let builder: RosterBuilder | undefined;
  for (const student of students) {
    const scores = checkedScores(student, list.length, builder?.subjects);
    builder ??= new RosterBuilder(scores.length, "rounded");
    builder.names.add(student.name);
    builder.add(scores);
    if (within) builder.classes.add(checkedClass(within(student), student));
    if (across) builder.sides.add(checkedClass(across(student), student));
    list.push(student);
  }
  return [list, (builder ?? new RosterBuilder(1, "exact")).finish()];
}

function checkedScores(
  student: Student,
  index: number,
  subjects?: number,
): readonly number[] {
  const { name, scores } = student ?? {};
  if (typeof name !== "string" || !name.isWellFormed()) {
    throw unexpected(
      `${describe(name)} at index ${index}`,
      "a name in well-formed text",
    );
  }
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

function checkedClass(key: unknown, { name }: Student): unknown {
  if (typeof key === "string" || Number.isFinite(key)) return key;
  throw unexpected(
    `the class ${describe(key)} for ${quote(name)}`,
    "a string or a number",
  );
}

/** Groups of students or names, as places in the list. Refuses what is neither. O(N). */
export function placesOfGroups(
  groups: Iterable<Iterable<Student | string>>,
  list: readonly Student[],
  roster: Roster,
  note: Note,
): number[][] {
  const places = new Map<unknown, number>(
    list.map((student, at) => [student, at]),
  );
  const itemsOf = <Item>(items: Iterable<Item>): Item[] => {
    if (typeof items === "object" && Symbol.iterator in Object(items)) {
      return [...items];
    }
    throw unexpected(describe(items), "lists of students or names for avoid");
  };
  const members = itemsOf(groups).map((group) =>
    itemsOf(group).map((member) => {
      const known = places.get(member) ??
        (typeof member === "string" ? member : member?.name);
      if (
        known !== undefined && (places.has(member) || typeof known === "string")
      ) return known;
      throw unexpected(describe(member), "a student or a name in avoid");
    })
  );
  return new Directory(roster.names).resolve(
    members,
    "pass the students themselves",
    note,
  );
}
