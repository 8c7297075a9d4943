// The operations that a user needs now and then. Each group leaves the project much as it found it.
import { rmSync } from "node:fs";
import { ClaudeSession } from "@lorepin/testkit";
import type { Steps } from "./operations.ts";

const CONFIG = {
  automations: [
    {
      id: "check",
      trigger: { type: "event", event_type: "deploy" },
      action: { type: "run_command", command: "true" },
    },
  ],
};

const setUp: Steps = async (run) => {
  await run("init", { force: true, install: false }, "--force");
  await run("uninstall", { client: "claude-code" });
  await run("install", { client: "claude-code" });
  await run("doctor");
  await run("config set", { key: "brief.maxCharacters", value: "3000", user: true });
  await run("config get");
  await run("config unset", { key: "brief.maxCharacters", user: true });
  await run("sync");
  await run("project", { stage: "beta" });
  await run("projects");
  await run("statusline");
  await run("semantic status");
  await run("index");
};

const memory: Steps = async (run, { repo, sample }, round) => {
  const { path, name } = sample();
  await run("summarize", { file: path, text: `It holds ${name}.` });
  const question = await run("remember", { text: `Is ${name} still needed?`, kind: "question" });
  await run("notes answer", { id: question.id, answer: "Yes." });
  const newer = await run("remember", { text: `${name} has to stay.` });
  await run("notes supersede", { old: question.id, new: newer.id });
  await run("notes remove", { id: newer.id });
  await run("notes restore", { id: newer.id });
  const rule = await run("rules add", { text: `Always test ${name}.` });
  await run("rules promote", { id: rule.id });
  repo.write(`left-${round}.js`, `// TODO: Rename ${name}\n// TODO: Move part ${round}\n`);
  await run("todo scan", {}, "after an edit");
  await run("goodbye", { next: [`Split ${name}`, `Time part ${round}`] }, "with next steps");
  const [first, second] = await run("todo list", { source: "suggested" });
  await run("todo promote", { id: first?.id ?? "" });
  await run("todo dismiss", { id: second?.id ?? "" });
  const left = new ClaudeSession(repo, { daysAgo: 1 });
  left.user(`Port ${name}.`).write(`port-${round}.txt`, name).bash("make test", "1 failed", 1).end();
  await run("open-work drop", { id: left.id });
  await run("open-work restore", { id: left.id });
  await run("cues");
  await run("forget", { id: newer.id });
  await run("pause");
  await run("resume");
};

const git: Steps = async (run, { repo }, round) => {
  await run("git summary");
  await run("git checkout", { branch: `part-${round}`, create: true });
  repo.git("add", "--all");
  await run("git commit", { message: `Begin part ${round}`, all: true });
  repo.git("checkout", "--quiet", "main");
  await run("git merge", { branch: `part-${round}` });
  await run("git push");
  await run("git pull");
  await run("git version", { dryRun: true });
  await run("git stash", { stash: "list" });
};

const dispatch: Steps = async (run, _, round) => {
  const { id } = await run("dispatch create", { title: `Write part ${round}` });
  await run("dispatch cancel", { id });
  await run("dispatch retry", { id });
  await run("dispatch run", { id });
  await run("dispatch list");
  await run("dispatch show", { id });
  await run("dispatch diff", { id });
  await run("dispatch discard", { id });
  await run("dispatch restore", { id });
  await run("dispatch apply", { id });
  await run("dispatch remove", { id });
  await run("dispatch agents");
  await run("dispatch create", { title: `Review part ${round}` });
  const claim = (await run("dispatch take"))?.claim ?? "";
  await run("dispatch renew", { claim });
  await run("dispatch complete", { claim, result: "It is fine." });
  const protocol = await run("protocol register", { text: `Run the tests of part ${round}.` });
  await run("protocol list");
  await run("protocol get", { id: protocol.id });
  await run("protocol deprecate", { id: protocol.id });
};

const automations: Steps = async (run, { repo }) => {
  const config = repo.write(".lorepin/config.json", JSON.stringify(CONFIG));
  repo.lorepin("trust", "--yes");
  await run("trust", { show: true });
  await run("automation run", { id: "check" });
  await run("automation list");
  await run("automation runs");
  await run("automation resume", { id: "check" });
  await run("automation services");
  await run("automation fire");
  await run("status", {}, "with an automation");
  rmSync(config);
};

const data: Steps = async (run, { repo }, round) => {
  await run("usage show");
  await run("usage prices");
  await run("telemetry status");
  await run("telemetry preview");
  const out = repo.at(`../export-${round}.jsonl`).path;
  await run("export", { out });
  await run("import", { source: out });
  await run("snapshot save");
  const [snapshot] = await run("snapshot list");
  await run("snapshot erase", { id: snapshot?.id ?? "" });
  repo.git("init", "--quiet", "--bare", `../memory-${round}.git`);
  await run("remote add", { url: repo.at(`../memory-${round}.git`).path });
  await run("remote sync");
  await run("remote show");
  await run("remote key");
  await run("remote remove");
};

export const occasional: Steps = async (run, project, round) => {
  for (const steps of [setUp, memory, git, dispatch, automations, data]) await steps(run, project, round);
};
