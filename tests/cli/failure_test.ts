import { assertRejects } from "@std/assert";
import { Failure, loaded } from "../../lib/cli/failure.ts";

Deno.test("a failed import gives its reason, and only suspects the registry", async () => {
  await assertRejects(
    () => loaded(Promise.reject(new Error("Module not found"))),
    Failure,
    "Module not found\nIf npm is out of reach",
  );
});
