import { assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import { InputError, readIsland } from "../../mod.ts";
import { bytesOf, chunked, gzipped, phylip, utf16 } from "../support/files.ts";
import { assertReads, HALVED } from "../support/matrices.ts";
import { Random } from "../support/random.ts";

const NAMES = ["栎", "Zoë", "🌲", "ash"];
const TEXT = phylip(HALVED, "square", NAMES);

Deno.test("gzip and a BOM need no option, and a BOM goes before one", async () => {
  const little = utf16(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`);
  const big = little.map((_, at) => little[at ^ 1]);
  for (const plain of [little, big, bytesOf(`\ufeff${TEXT}`)[0]]) {
    for (const bytes of [plain, await gzipped(plain)]) {
      for (const encoding of [undefined, "gbk"]) {
        const source = chunked(new Random(1), bytes, 3);
        await assertReads(readIsland(source, { encoding }), HALVED, NAMES);
      }
    }
  }
  await assertReads(
    readIsland([utf16(TEXT)], { encoding: "utf-16" }),
    HALVED,
    NAMES,
  );
});

Deno.test("gzip that is cut short, or unpacks past a limit, is refused", async () => {
  const whole = await gzipped(TEXT);
  const cases = [
    [whole.subarray(0, -3), "damaged, cut short"],
    [await gzipped(new Uint8Array(2 ** 25 + 9).fill(49)), "limit of 32 MiB"],
  ];
  for (const [bytes, message] of cases) {
    await assertRejects(() => readIsland([bytes]), InputError, message);
  }
});

Deno.test("a source may give every chunk in one Node buffer", async () => {
  function* reusing(bytes, size) {
    const buffer = Buffer.alloc(size);
    for (let at = 0; at < bytes.length; at += size) {
      const piece = bytes.subarray(at, at + size);
      buffer.set(piece);
      yield buffer.subarray(0, piece.length);
    }
  }
  for (const bytes of [bytesOf(TEXT)[0], await gzipped(TEXT)]) {
    for (const size of [1, 16]) {
      await assertReads(readIsland(reusing(bytes, size)), HALVED, NAMES);
    }
  }
});
