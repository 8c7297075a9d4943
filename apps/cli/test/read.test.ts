import { BEFORE, CLI, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { project } from "./helpers.ts";

test("search takes a report on standard input, and gives paths from the root", () => {
  using box = new Sandbox();
  const folder = project(box).at("src");
  const piped = (input: string) => folder.run(process.execPath, [CLI, "search", "-"], { input });
  expect(piped("The total is wrong\nIt has -- fractions").stdout).toBe(`src/cart.js\n  1: ${BEFORE}`);
  expect(piped("word ".repeat(50_000))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("over 200,000 characters"),
  });
  expect(box.cli("search", "total").stderr).toContain("is not in a git repository");
});
