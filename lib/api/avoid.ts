/** Turns the groups of the `avoid` option into the students' numbers in the roster. */
import { unexpected } from "../input_error.ts";
import type { Note } from "../options.ts";
import { Directory } from "../rivals/roster/directory.ts";
import type { Roster } from "../rivals/roster/roster.ts";
import { describe } from "../wording.ts";
import type { Student } from "./student.ts";

/**
 * A member is either an object in `list`, or is looked up by its name. Refuses a
 * member that is neither a student nor a name. O(N).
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
