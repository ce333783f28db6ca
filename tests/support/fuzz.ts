/**
 * Damages good inputs, and cuts them into random chunks. A reader must refuse
 * the result, or give what a naive reading of that very text bears out.
 * FUZZ_ROUNDS=100000 makes it a long run.
 */
import { assert, assertEquals } from "@std/assert";
import papa from "papaparse";
import { InputError } from "../../mod.ts";
import { bytesOf, chunked } from "./files.ts";
import { Random, times } from "./random.ts";

const ROUNDS = Number(Deno.env.get("FUZZ_ROUNDS") ?? 600);
const PIECES = [
  ..."['= \t\n\r,;\"0019.-+ex\0\x1bé\xa0\ufeff",
  ...["\r\n", "NA", "e-3", "e+400", "00000000000", "99999999999999999"],
];

export function damaged(random, text) {
  const bytes = [...typeof text === "string" ? bytesOf(text)[0] : text];
  for (let blows = random.int(1, 3); blows > 0; blows--) {
    const at = random.int(0, bytes.length);
    const from = random.int(0, bytes.length);
    const inserted = random.pick([
      [],
      [random.int(0, 255)],
      bytes.slice(from, from + random.int(1, 20)),
      ...times(4, () => bytesOf(random.pick(PIECES))[0]),
    ]);
    bytes.splice(at, random.pick([0, 0, 0, 1, 1, 9]), ...inserted);
  }
  return Uint8Array.from(bytes);
}

/** `make` gives text or bytes. `check` sees the damaged text, and what was made. */
export function fuzz(name, read, make, check) {
  const attempt = (source) =>
    read(source).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      assert(!/[^\P{Cc}\n]/u.test(error.message), error.message);
    });
  Deno.test(`fuzz: ${name}`, async () => {
    let accepted = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = new Random(seed);
      const original = await make(random);
      const bytes = damaged(random, original);
      const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
      try {
        const result = await attempt([bytes]);
        assertEquals(await attempt(chunked(random, bytes, 30)), result);
        if (result === undefined) continue;
        await check(text, result, original);
        accepted++;
      } catch (cause) {
        throw new Error(`seed ${seed}: ${JSON.stringify(text)}`, { cause });
      }
    }
    assert(accepted > ROUNDS / 200, `only ${accepted} were accepted`);
  });
}

const GROUPING = /(?<=\d)[ '\xa0](?=\d{3}\b)/g;

export const toNumber = (cell) =>
  Number(
    cell?.trim().replace(GROUPING, "").replace(",", ".").replace(
      /(?<=\d)%$/,
      "",
    ) || NaN,
  );

export function recordsOf(text, delimiter = ",") {
  return papa.parse(text, { delimiter, newline: "\n" }).data
    .map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean));
}
