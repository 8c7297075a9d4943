import { ClaudeSession, onFile, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { cue, remember, shop } from "./helpers.ts";

test("the hook prints a cue, and with a damaged store it stays silent and logs the error", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Rounds half up", "--about", "src/cart.js#cartTotal");
  const read = () => cue(new ClaudeSession(repo), onFile(repo, "src/cart.js"));
  expect(read()).toContain("Rounds half up");
  repo.write(".git/lorepin/store.db", "garbage");
  expect(read()).toBe("");
  expect(repo.read(".git/lorepin/hook-faults.log")).toContain("damaged");
});
