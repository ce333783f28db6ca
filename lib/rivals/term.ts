/**
 * The earlier weeks of a term. A week is one matching: groups of people who were
 * together, and so should not be partners again.
 */
import { fold } from "../typed_text.ts";
import { Directory, sharedName } from "./roster/directory.ts";
import type { SheetRow } from "./roster/sheet.ts";

/** A student, an absentee, or someone whom only an earlier week names. */
export interface Person {
  readonly name: string;
  /** Their row in this week's gradebook, if they have one. */
  readonly row?: SheetRow;
}

/** People who were together. */
export type Group = readonly Person[];

/** The groups of one matching. */
export type Week = readonly Group[];

/** Gives the one `Person` of each name. */
export class People {
  /** Those who have a row in the gradebook, in its order. */
  readonly enrolled: readonly Person[];
  readonly #directory: Directory;
  /** The others, by folded name. */
  readonly #leavers: Map<string, Person> = new Map();
  readonly #remedy: () => string;

  /** `remedy` says how to tell namesakes apart. */
  constructor(enrolled: readonly Person[], remedy: () => string) {
    this.enrolled = enrolled;
    this.#remedy = remedy;
    this.#directory = new Directory({
      size: enrolled.length,
      text: (at) => enrolled[at].name,
    });
  }

  /** Whether a row of the gradebook has this name. */
  has(name: string): boolean {
    return this.#directory.find(name).length > 0;
  }

  /** All who have this name. If no row has it, that is one leaver. */
  allNamed(name: string): Person[] {
    const found = this.#directory.find(name);
    if (found.length > 0) return found.map((at) => this.enrolled[at]);
    const leaver = this.#leavers.get(fold(name)) ?? { name };
    this.#leavers.set(fold(name), leaver);
    return [leaver];
  }

  /** The people of these rows and names, each once. Refuses a name that several have. */
  group(
    rows: readonly { person: Person }[],
    names: readonly string[] = [],
  ): Group {
    const named = names.map((name) => this.named(name));
    return [...new Set([...rows.map(({ person }) => person), ...named])];
  }

  /** Refuses a name that several have. */
  named(name: string): Person {
    const found = this.allNamed(name);
    if (found.length === 1) return found[0];
    throw sharedName(name, found.length, this.#remedy());
  }
}

/**
 * Sorts a list of groups, which may be a whole term's, into weeks. Each goes to the
 * first week in which all its people are free, unless they are together in one.
 */
export function asWeeks(groups: readonly Group[]): Week[] {
  const weeks: Map<Person, Group>[] = [];
  for (const group of withTrios(groups.filter(({ length }) => length > 1))) {
    const isIn = (week: Map<Person, Group>): boolean =>
      week.has(group[0]) &&
      group.every((one) => week.get(one) === week.get(group[0]));
    if (weeks.some(isIn)) continue;
    let free = weeks.find((week) => !group.some((one) => week.has(one)));
    if (!free) weeks.push(free = new Map());
    for (const one of group) free.set(one, group);
  }
  return weeks.map((week) => [...new Set(week.values())]);
}

/** `csv` writes a trio as three pairs. This turns each of those into the trio again. */
function withTrios(groups: readonly Group[]): Group[] {
  const company = companyIn(groups);
  return groups.map((group) => {
    const [first, second] = group.map((one) => company.get(one));
    const isOfTrio = group.length === 2 && first?.size === 3 &&
      second?.size === 3 && [...first].every((one) => second.has(one));
    return isOfTrio ? [...first] : group;
  });
}

/** Those of `weeks` that are not among the `known` already, as when two sheets share one. */
export function newWeeks(
  weeks: readonly Week[],
  known: readonly Week[],
): Week[] {
  if (weeks.length === 0) return [];
  const holds = (company: Map<Person, Set<Person>>, group: Group): boolean => {
    // Leavers are not compared, as their rows may have been deleted since.
    const [first, ...others] = group.filter(({ row }) => row);
    return others.every((one) => company.get(first)?.has(one));
  };
  const companies = known.map(companyIn);
  return weeks.filter((week) =>
    !companies.some((company) => week.every((group) => holds(company, group)))
  );
}

/** The groups of this week's students, by their numbers in the roster. */
export function studentGroups(weeks: readonly Week[]): number[][] {
  const numbersIn = (group: Group): number[] =>
    group.map(({ row }) => row?.outcome).filter((one) =>
      typeof one === "number"
    );
  return weeks.flat().map(numbersIn).filter(({ length }) => length > 1);
}

/** How many different pairs the groups hold. */
export function pairCount(groups: readonly (readonly number[])[]): number {
  let ends = 0;
  for (const { size } of companyIn(groups).values()) ends += size - 1;
  return ends / 2;
}

/** For each member, all who share a group with them, themselves included. */
function companyIn<Member>(
  groups: readonly (readonly Member[])[],
): Map<Member, Set<Member>> {
  const company = new Map<Member, Set<Member>>();
  for (const group of groups) {
    // Members share this set until they join another group, which may be large.
    const members = new Set(group);
    for (const member of group) {
      const known = company.get(member);
      company.set(member, known ? new Set([...known, ...group]) : members);
    }
  }
  return company;
}
