/**
 * The earlier weeks of a term. A week is one matching: groups of people who were
 * together, and so should not be partners again.
 */
import { fold } from "../fold.ts";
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

  /** Refuses a name that several have. */
  named(name: string): Person {
    const found = this.allNamed(name);
    if (found.length === 1) return found[0];
    throw sharedName(name, found.length, this.#remedy());
  }
}

/**
 * Sorts a list of groups into weeks, in each of which a person has one group.
 * A typed list may hold a whole term. A pair that stands twice counts once, and
 * the three pairs of a trio, as `csv` has them, become that trio again.
 */
export function asWeeks(groups: readonly Group[]): Week[] {
  const pairs = byMember(groups.filter(({ length }) => length === 2));
  const arePaired = (a: Person, b: Person): boolean =>
    pairs.get(a)?.some((pair) => pair.includes(b)) ?? false;
  // Only a pair that has no other tie to anyone is part of a trio.
  const withThird = (group: Group): Group => {
    const around = new Set(group.flatMap((one) => pairs.get(one) ?? []).flat());
    const [third, ...more] = [...around].filter((one) => !group.includes(one));
    const isTrio = group.length === 2 && third && more.length === 0 &&
      group.every((one) => arePaired(one, third));
    return isTrio ? [...group, third] : group;
  };

  const weeks: Map<Person, Group>[] = [];
  for (const group of groups.filter(({ length }) => length > 1)) {
    const isIn = (week: Map<Person, Group>): boolean =>
      week.has(group[0]) &&
      group.every((one) => week.get(one) === week.get(group[0]));
    if (weeks.some(isIn)) continue;
    const whole = group.length === 2 ? withThird(group) : group;
    let free = weeks.find((week) => !whole.some((one) => week.has(one)));
    if (!free) weeks.push(free = new Map());
    for (const one of whole) free.set(one, whole);
  }
  return weeks.map((week) => [...new Set(week.values())]);
}

/** Those of `weeks` that are not among the `known` already, as when two sheets share one. */
export function newWeeks(
  weeks: readonly Week[],
  known: readonly Week[],
): Week[] {
  const indexes = known.map(byMember);
  // Leavers are not compared, as their rows may have been deleted since.
  const isHeld = (group: Group, index: Map<Person, Group[]>): boolean => {
    const [first, ...others] = group.filter(({ row }) => row);
    const together = new Set(index.get(first)?.flat());
    return others.every((one) => together.has(one));
  };
  return weeks.filter((week) =>
    !indexes.some((index) => week.every((group) => isHeld(group, index)))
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
  for (const own of byMember(groups).values()) {
    const company = own.length === 1 ? own[0].length : new Set(own.flat()).size;
    ends += company - 1;
  }
  return ends / 2;
}

/** The groups that each member is in. */
function byMember<Member>(
  groups: readonly (readonly Member[])[],
): Map<Member, (readonly Member[])[]> {
  const index = new Map<Member, (readonly Member[])[]>();
  for (const group of groups) {
    for (const member of group) {
      if (!index.get(member)?.push(group)) index.set(member, [group]);
    }
  }
  return index;
}
