import { briefIn, Clock, callTool, data, failure, project, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("the brief says how long ago the focus was set", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  const repo = await project(box);
  await (await work(repo)).end();
  await data(repo, "focus", { text: "Taxes" });
  await callTool(repo, "todo", { action: "add", text: "Round the tax" });
  clock.advance(3 * 3_600_000);
  const brief = await briefIn(repo);
  for (const text of [GOAL, "Focus, set 3 hours ago", "Round the tax"]) expect(brief).toContain(text);
  expect(await failure(repo, "todo done", { id: "nothing" })).toMatchObject({ code: "NOT_FOUND" });
});
