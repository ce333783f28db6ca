/** The flags that say how a file was saved, through the real programs. */
import { assertEquals } from "@std/assert";
import { gzipped } from "../support/files.ts";
import { assertFails, island, printed, rivals } from "../support/process.ts";

const TREE = "(a:1,b:2,c:3);\n";

Deno.test("two layouts are a question, which --layout answers", async () => {
  const text = "101,3,7,8\n205,8,9\n317,5\n422\n";
  await assertFails(island(text), 1, "give --layout upper,labels");
  assertEquals(
    await printed(island(text, "--layout", "Labels,upper")),
    "(101:1,205:2,(317:2,422:3):4);\n",
  );
  await assertFails(island(text, "--layout", "labels"), 2, "one of square");
});

Deno.test("two columns of distances are a question, which --column answers", async () => {
  const text = "p1,p2,Fst,distance_km\na,b,3,300\na,c,4,400\nb,c,5,500\n";
  await assertFails(island(text), 1, "give --column Fst");
  assertEquals(await printed(island(text, "--column", "fst")), TREE);
  await assertFails(island(text, "--column", "x"), 1, 'no column headed "x"');
});

Deno.test("--separator and --skip settle both programs' tables", async () => {
  const flags = ["--separator", ":", "--skip", "2"];
  assertEquals(
    await printed(island("1,2\n3,4\na\nb:3\nc:4:5\n", ...flags)),
    TREE,
  );
  const book = "name,x\n\nname:x\nada, A:1\nbo:2\n";
  assertEquals(
    await printed(rivals(book, "--subjects", "x", ...flags)),
    "ada, A\tbo\n",
  );
  await assertFails(island("", "--separator", "."), 2, "--separator");
  await assertFails(rivals(book, "--skip", "9"), 1, "nothing below line 9");
});

Deno.test("gzip is read through all its members, and only whole", async () => {
  const members = await Promise.all(
    ["3\na\nb 3", "\nc 4 5\n", ""].map(gzipped),
  );
  const file = await new Blob(members).bytes();
  assertEquals(await printed(island(file)), TREE);
  await assertFails(island(file.subarray(0, -30)), 1, "cut short");
});
