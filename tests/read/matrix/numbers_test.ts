import { assert, assertEquals } from "@std/assert";
import { emptyRow } from "../../../lib/island/matrix.ts";
import {
  CellParser,
  readDistances,
} from "../../../lib/read/matrix/distances.ts";
import { kindOf, parseNumber } from "../../../lib/read/numbers.ts";
import { readSource } from "../../../lib/read/source.ts";
import { bytesOf } from "../../support/files.ts";
import { Random, times } from "../../support/random.ts";

Deno.test("runs of every kind of number are read as Number reads them", async () => {
  const random = new Random(1);
  for (let round = 0; round < 1500; round++) {
    const hasOnlyIntegers = round % 4 === 0;
    const digits = (count) => times(count, () => random.int(0, 9)).join("");
    const words = times(5, () => {
      const [whole, places] = [
        random.pick([1, 1, random.int(1, 12)]),
        random.int(0, 18),
      ];
      const exponent = hasOnlyIntegers
        ? ""
        : random.pick(["", "", "", "e-05", "E+02", "e1"]);
      const fraction = () =>
        hasOnlyIntegers ? "0".repeat(places) : digits(places);
      const point = places > 0 ? "." : random.pick(["", "", "."]);
      return times(
        random.int(1, 4),
        () => digits(whole) + point + fraction() + exponent,
      );
    }).flat();
    const row = emptyRow(words.length);
    const count = await readSource(
      bytesOf(words.join(random.pick([" ", "\t", "  "]))),
      {
        text: (scanner) => readDistances(scanner, new CellParser({}), row, 0),
      },
    );
    assertEquals([count, row.hasOnlyIntegers], [
      words.length,
      row.cells.every(Number.isInteger),
    ]);
    for (const [at, word] of words.entries()) {
      const slack = word.length > 16 ? 2e-15 * Number(word) : 0;
      assert(Math.abs(row.cells[at] - Number(word)) <= slack, word);
    }
  }
});

Deno.test("a cell is a number, a decorated number, missing or a word", () => {
  const cellsByKind = {
    number: ["7", "−0.5", "1e-3", "0,5", "1,000.00", "1'000", "95 %"],
    decorated: ["0.3**", "<0.001", "[0", "５"],
    missing: ["", "-", "—", "NA", "#N/A", "nan", "?"],
    word: ["a", "2h", "e5", "0x10", "1.2.3", "张三", "*"],
  };
  for (const [kind, cells] of Object.entries(cellsByKind)) {
    for (const cell of cells) assertEquals(kindOf(cell), kind, cell);
  }
});

Deno.test("parseNumber takes only decimal numbers", () => {
  assertEquals(["7", "-.5", "1e3"].map(parseNumber), [7, -0.5, 1000]);
  for (const text of ["", " 7", "0x10", "Infinity", "0,5"]) {
    assertEquals(parseNumber(text), NaN, text);
  }
});
