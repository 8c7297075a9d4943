// The type checker covers no tests, so this gives it a program of its own.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("a misspelt name, field or value does not compile, and a result has its type", () => {
  const tsc = join(import.meta.dirname, "../../../node_modules/.bin/tsc");
  const { stdout, status } = spawnSync(tsc, ["--project", join(import.meta.dirname, "types")], {
    encoding: "utf8",
  });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
