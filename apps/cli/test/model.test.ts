// A hook starts `lorepin` again for the summary. The other tests of models are in the llm package.
import { ClaudeSession, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";
import { briefIn, project, work } from "./helpers.ts";

const NARRATIVE = {
  summary: "The total is rounded now.",
  decisions: ["Keep money in cents"],
  openQuestions: ["Do halves go up?"],
  nextSteps: ["Round the tax", "Ask about halves"],
};
const ANSWER = JSON.stringify(NARRATIVE);

test("after a conversation the summary is written outside the hook, once, and leaves the brief when the work goes on", async () => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  using box = new Sandbox();
  await using model = await startScriptedModel([() => held.then(() => ANSWER)]);
  const { requests } = model;
  const repo = project(box).with({ ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  work(repo).end();
  repo.lorepin("config", "set", "llm.provider", "anthropic");
  // This process is the model, and cannot answer while it waits for a hook.
  const session = work(repo, { goal: "Round the tax as well." }).end();
  await vi.waitFor(() => expect(requests).toHaveLength(1), 60_000);
  expect(briefIn(repo)).toMatch(/^(?!.*model's summary).*Round the tax as well/s);
  release();
  await vi.waitFor(
    () =>
      expect(briefIn(repo)).toMatch(
        /Round the tax as well.*The total is rounded now.*Keep money in cents.*Do halves go up/s,
      ),
    60_000,
  );

  new ClaudeSession(repo).user("What does the cart do, in short?").end();
  expect(await repo.start("handoff")).toMatchObject({ status: 0, stderr: "" });
  session.user("Now undo that.").write("src/cart.js", "undone").hook("Stop");
  expect(briefIn(repo)).not.toContain(NARRATIVE.summary);
  expect(requests).toHaveLength(1);
});
