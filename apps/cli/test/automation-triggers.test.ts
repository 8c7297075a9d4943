// The triggers that need a daemon's process, processes that race, or a hook that starts `lorepin`.

import { readFileSync, rmSync } from "node:fs";
import { ClaudeSession, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  automated,
  automation,
  CONFIG,
  command,
  eventually,
  linesOf,
  listener,
  onEvent,
  outcomesOf,
  pass,
  runsOf,
  sleepFor,
  startDaemon,
  statusOf,
} from "./automation-helpers.ts";
import { briefIn, json } from "./helpers.ts";

const example = (name: string) =>
  readFileSync(new URL(`../../../examples/${name}/config.json`, import.meta.url), "utf8");
const causes = (repo, id: string) => runsOf(repo, id).map(({ event }) => event.message);

test("events fire from the moment of trust, git's too, once each with two daemons and a restart", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", {
    [CONFIG]: JSON.stringify({ automations: [automation("note", onEvent(["deploy", "commit"]))] }),
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("log", "deploy", "Too early");
  expect((await pass(repo)).stdout).toContain("not trusted");
  repo.commit("Too early as well");
  repo.lorepin("trust", "--yes");
  repo.lorepin("log", "deploy", "Before the daemon");
  repo.lorepin("log", "other", "Another type");
  {
    await using _ = await startDaemon(box);
    repo.commit("While it runs");
    await eventually(() => causes(repo, "note")).toEqual([
      "Before the daemon",
      expect.stringContaining("While it runs"),
    ]);
    await Promise.all(
      Array.from({ length: 12 }, (_, n) =>
        repo.start("log", "deploy", `Number ${n}`).then(() => n % 3 || pass(box)),
      ),
    );
    await eventually(() => outcomesOf(repo, "note")).toEqual(Array(14).fill("ok"));
  }
  await pass(box);
  expect(new Set(causes(repo, "note")).size).toBe(14);
  expect(json(repo, "activity", "--type", "did_note")).toHaveLength(14);
});

test("status names the one automation that needs a daemon", () => {
  using box = new Sandbox();
  const repo = automated(box, [automation("yearly", { type: "schedule", cron: "0 9 1 7 *" })]);
  expect(statusOf(repo)).toContain("No daemon is running, which yearly needs.");
});

test("a schedule fires by the clock, and says when it will next", async () => {
  using box = new Sandbox();
  const repo = automated(box, [
    automation("often", { type: "schedule", cron: "* * * * * *" }),
    automation("yearly", { type: "schedule", cron: "0 9 1 7 *", timezone: "Asia/Tokyo" }),
  ]);
  expect(json(repo, "automation", "list")[1]).toMatchObject({
    lastRun: null,
    needsDaemon: true,
    nextRunAt: expect.stringContaining("-07-01T00:00:00"),
  });
  expect(statusOf(repo)).toContain("No daemon is running, which often, yearly need.");
  await using _ = await startDaemon(box);
  await eventually(() => runsOf(repo, "often").length).toBeGreaterThan(2);
  const times = runsOf(repo, "often").map(({ event }) => event.data.due);
  expect(new Set(times).size).toBe(times.length);
  expect(repo.lorepin("automation", "list")).toMatch(
    /often: write_event, at .*\n {2}Last run just now: \w+\. (?:Next at|Due since)[\s\S]*Never run\. Next at \d+-07-01 00:00\.$/,
  );
  expect(statusOf(repo)).not.toContain("daemon");
});

test("the weekday stand-up catches up once after sleep, runs only with the user's consent, and is announced", async () => {
  using box = new Sandbox();
  await using model = await startScriptedModel(["Yesterday the cart was rounded."]);
  await using slack = await listener();
  const repo = automated(box, example("stand-up"));
  box.home.write(
    ".config/lorepin/env",
    `ANTHROPIC_API_KEY=dummy\nANTHROPIC_BASE_URL=${model.url}\nSLACK_WEBHOOK_URL="${slack.url}/hook"\n`,
  );
  repo.lorepin("dispatch", "create", "The user's own task");
  repo.lorepin("automation", "list");
  sleepFor(repo, 9);
  await using _ = await startDaemon(box);
  await eventually(() => outcomesOf(repo, "stand-up")).toEqual(["ok"]);
  await pass(box);
  expect([model.requests, statusOf(repo)]).toEqual([
    [],
    expect.stringContaining("config set dispatch.background true"),
  ]);

  repo.lorepin("config", "set", "dispatch.background", "true");
  await eventually(() => slack.requests.map(({ body }) => body.text)).toEqual([
    expect.stringContaining("Yesterday the cart was rounded."),
  ]);
  expect(json(repo, "dispatch", "list").map(({ source, status }) => `${source} ${status}`)).toEqual([
    "user pending",
    "automation completed",
  ]);
  expect([outcomesOf(repo, "stand-up"), briefIn(repo)]).toEqual([
    ["ok"],
    expect.stringContaining("Yesterday the cart was rounded."),
  ]);
});

test("files that match fire once they are still, and those that git ignores never", async () => {
  using box = new Sandbox();
  const trigger = {
    type: "file_change",
    pattern: ["src/**/*.ts", "*.md", "!*.test.ts"],
    debounce_seconds: 2,
  };
  const repo = automated(box, [automation("build", trigger)], {
    files: { ".gitignore": "src/made/\n*.gen.ts\n", "src/old.ts": "1", "src/same.ts": "1" },
  });
  const changed = () => runsOf(repo, "build").map(({ event }) => event.files);
  repo.write("docs/before.md", "Before the daemon");
  {
    await using _ = await startDaemon(box);
    await eventually(changed).toEqual([["docs/before.md"]]);
    for (const path of [
      "src/made/a.ts",
      "src/b.gen.ts",
      "src/c.test.ts",
      "lib/d.ts",
      "src/new/deep/é.ts",
      "src/e.ts",
    ])
      repo.write(path, "1");
    repo.write("src/e.ts", "22");
    await eventually(() => changed().slice(1)).toEqual([["src/e.ts", "src/new/deep/é.ts"]]);
    repo.write("src/new/deep/é.ts", "333");
    await eventually(() => changed().slice(2)).toEqual([["src/new/deep/é.ts"]]);
  }
  rmSync(repo.at("src/old.ts").path);
  await Promise.all([pass(box), pass(box)]);
  expect(changed().slice(3)).toEqual([["src/old.ts"]]);
});

test("with no daemon a conversation's start and end fire their automations, and the hook does not wait for them", async () => {
  using box = new Sandbox();
  const slow = command('until test -f ../go; do sleep 0.1; done; echo "$LOREPIN_EVENT_TYPE" >> ../ran');
  const repo = automated(box, [automation("slow", onEvent(["session_start", "session_end"]), slow)]);
  const session = new ClaudeSession(repo);
  session.start();
  session.user("Round the total.").end();
  box.write("go", "");
  await eventually(() => outcomesOf(repo, "slow")).toEqual(["ok", "ok"]);
  expect([linesOf(box, "ran"), statusOf(repo).includes("daemon")]).toEqual([
    ["session_start", "session_end"],
    false,
  ]);
  await eventually(() => repo.run("ps", ["-eo", "args"]).stdout).not.toContain(`fire -C ${repo.path}`);
});

test("a conversation that is forgotten leaves nothing in the runs that it set off", async () => {
  using box = new Sandbox();
  const repo = automated(box, [automation("note", onEvent("session_end"))]);
  const session = new ClaudeSession(repo);
  session.user("Round the zebra total.").end();
  await eventually(() => runsOf(repo, "note")).toMatchObject([{ output: expect.stringContaining("zebra") }]);
  await eventually(() => repo.run("ps", ["-eo", "args"]).stdout).not.toContain(`fire -C ${repo.path}`);
  repo.lorepin("forget", session.id, "--yes");
  expect(Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toContain("zebra");
  new ClaudeSession(repo).user("The next event").end();
  await eventually(() => causes(repo, "note")).toEqual(["Claude Code ended: The next event"]);
  await eventually(() => repo.run("ps", ["-eo", "args"]).stdout).not.toContain(`fire -C ${repo.path}`);
});
