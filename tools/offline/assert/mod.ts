/** Stands in for the part of `@std/assert` that the tests use. */
import strict from "node:assert/strict";

type ErrorClass<Kind> = abstract new (...args: never[]) => Kind;

export function assert(
  condition: unknown,
  message?: string,
): asserts condition {
  strict.ok(condition, message);
}

export function assertEquals<Value>(
  actual: Value,
  expected: Value,
  message?: string,
): void {
  if (message === undefined) strict.deepEqual(actual, expected);
  else strict.deepEqual(actual, expected, message);
}

export function assertMatch(actual: string, expected: RegExp): void {
  strict.match(actual, expected);
}

export function assertStringIncludes(actual: string, expected: string): void {
  assert(actual.includes(expected), `"${actual}" lacks "${expected}"`);
}

export function assertThrows<Kind extends Error>(
  action: () => unknown,
  kind: ErrorClass<Kind>,
  part: string = "",
): Kind {
  try {
    action();
  } catch (error) {
    return checked(error, kind, part);
  }
  strict.fail("nothing was thrown");
}

export function assertRejects<Kind extends Error>(
  action: () => PromiseLike<unknown>,
  kind: ErrorClass<Kind>,
  part: string = "",
): Promise<Kind> {
  return Promise.resolve(action()).then(
    () => strict.fail("nothing was rejected"),
    (error) => checked(error, kind, part),
  );
}

function checked<Kind extends Error>(
  error: unknown,
  kind: ErrorClass<Kind>,
  part: string,
): Kind {
  if (!(error instanceof kind)) throw error;
  assertStringIncludes(error.message, part);
  return error;
}
