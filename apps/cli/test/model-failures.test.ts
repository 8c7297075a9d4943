// A model that fails is not asked again and again, by the daemon or by the commands that hooks start.
import { chmodSync, existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import {
  CLI,
  ClaudeSession,
  type Folder,
  HOOK,
  Sandbox,
  SPEND_CAP,
  startScriptedModel,
} from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project, work } from "./helpers.ts";

const eventually = (look: () => unknown) => expect.poll(look, { timeout: 60_000, interval: 200 });
const brief = (repo: Folder) => repo.lorepin("brief");

function ageCalls(box: Sandbox, minutes: number) {
  using db = new DatabaseSync(box.home.at(".local/share/lorepin/user.db").path, { timeout: 10_000 });
  db.prepare("UPDATE model_calls SET at = at - ?").run(minutes * 60_000);
}

test("at a spend cap the daemon holds its tasks, until the user's variables change", async () => {
  using box = new Sandbox();
  await using model = await startScriptedModel([SPEND_CAP]);
  const repo = project(box);
  const docs = {
    id: "docs",
    trigger: { type: "event", event_type: "commit" },
    action: { type: "dispatch_agent" },
  };
  repo.commit("Automate", { ".lorepin/config.json": JSON.stringify({ automations: [docs] }) });
  repo.lorepin("activity");
  repo.lorepin("trust", "--yes");
  const runDaemon = () => box.start("daemon", "run", "--once");
  const useKey = (key: string) =>
    box.home.write(".config/lorepin/env", `ANTHROPIC_API_KEY=${key}\nANTHROPIC_BASE_URL=${model.url}\n`);
  useKey("capped-key");
  box.lorepin("config", "set", "dispatch.background", "true");
  repo.commit("Mine");
  await runDaemon();
  expect((await runDaemon()).stdout).toMatch(/spending limit.*Tasks stay queued until/);
  useKey("another-key");
  await runDaemon();
  expect(model.credentials).toEqual(["Bearer capped-key", "Bearer another-key"]);
});

/** A project whose `claude` notes each start, runs `script` and fails. */
function withFailingClaude(box: Sandbox, script: (repo: Folder) => string = () => "") {
  const repo = project(box).with({ PATH: `${box.at("bin").path}:${box.env.PATH}` });
  repo.lorepin("config", "set", "llm.provider", "claude-cli");
  const starts = box.at("starts").path;
  // It gives up by itself, so that a failure of this test does not go on without end.
  const lines = [`echo start >> '${starts}'`, `[ "$(wc -l < '${starts}')" -gt 4 ] && exit 1`, script(repo)];
  chmodSync(box.write("bin/claude", `#!/bin/sh\n${lines.join("\n")}\necho Broken >&2\nexit 1\n`), 0o755);
  return { repo, starts: () => (existsSync(starts) ? box.read("starts").trimEnd().split("\n").length : 0) };
}

test("a claude that runs our hooks and commands is started once, and is not taken for a conversation", async () => {
  using box = new Sandbox();
  const { repo, starts } = withFailingClaude(box, (repo) => {
    const payload = new ClaudeSession(repo).payload("SessionEnd", { reason: "other" });
    return `echo '${payload}' | '${process.execPath}' '${HOOK}' claude-code
      '${process.execPath}' '${CLI}' status --ai -C '${repo.path}' > /dev/null`;
  });
  work(repo).end();
  await eventually(() => brief(repo)).toContain("Broken");
  expect(starts()).toBe(1);
  expect(json(repo, "activity", "--type", "session_end")).toHaveLength(1);
});

test("after a failure, conversations that end leave the model alone for longer and longer", async () => {
  using box = new Sandbox();
  const { repo, starts } = withFailingClaude(box);
  const endAnother = async (minutesLater: number, outcome: RegExp) => {
    if (minutesLater) ageCalls(box, minutesLater);
    work(repo, { goal: `Round it again after ${minutesLater} minutes and ${starts()} starts.` }).end();
    await eventually(() => brief(repo)).toMatch(outcome);
    return starts();
  };
  const [failed, leftAlone] = [/Broken.*Check the llm settings/, /Broken.*not asked again/];
  expect(await endAnother(0, failed)).toBe(1);
  expect(await endAnother(4, leftAlone)).toBe(1);
  expect(await endAnother(2, failed)).toBe(2);
  expect(await endAnother(6, leftAlone)).toBe(2);
  // The user may have fixed it.
  await repo.start("handoff");
  expect(starts()).toBe(3);
});

test("background summaries that begin together do not each meet the same failure", async () => {
  using box = new Sandbox();
  const { repo, starts } = withFailingClaude(box, () => "sleep 0.5");
  work(repo).hook("Stop");
  const background = repo.with({ LOREPIN_BACKGROUND: "1" });
  await Promise.all([background.start("handoff"), background.start("handoff")]);
  expect(starts()).toBe(1);
});
