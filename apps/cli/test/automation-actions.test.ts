// The actions that start `lorepin` again.
import { CLI, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, command, onEvent, outcomesOf, pass, statusOf } from "./automation-helpers.ts";
import { json } from "./helpers.ts";

test("one that triggers itself through the command line is stopped, and shown in status", async () => {
  using box = new Sandbox();
  const repo = automated(box, [automation("loop", onEvent("ping"), command(`node ${CLI} log ping again`))]);
  repo.lorepin("log", "ping", "First");
  for (const _twice of [1, 2]) await pass(box);
  expect(outcomesOf(repo, "loop")).toEqual([...Array(5).fill("ok"), "capped"]);
  expect(statusOf(repo)).toContain("loop: capped just now. Not run: automations keep setting each other off");
});

test("an agent's commit sets nothing off, and the daemon runs no task once trust is taken back", async () => {
  using box = new Sandbox();
  const edit = { tool: "write_file", input: { path: "docs.md", content: "New" } };
  await using model = await startScriptedModel([], ({ messages }) =>
    messages.length === 1 ? edit : "Done.",
  );
  const repo = automated(box, [automation("docs", onEvent("commit"), { type: "dispatch_agent" })]);
  const keyed = box.with({ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  repo.lorepin("config", "set", "dispatch.background", "true");
  repo.commit("Mine");
  await pass(keyed);
  expect(json(repo, "dispatch", "list")).toMatchObject([{ status: "completed", run: { review: "open" } }]);
  repo.commit("Mine again");
  repo.lorepin("automation", "fire");
  repo.lorepin("trust", "--revoke");
  await pass(keyed);
  expect(json(repo, "dispatch", "list").map(({ status }) => status)).toEqual(["pending", "completed"]);
});
