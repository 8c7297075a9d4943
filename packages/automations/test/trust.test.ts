import { cpSync } from "node:fs";
import { briefIn, data, failure, initProject, run, text } from "@lorepin/feature-testkit";
import { Sandbox, startScriptedModel, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { CONFIG } from "./helpers.ts";

const FIXER = { role: "Fixer", instructions: "Be brief.", check: "true" };
const configOf = (fixer, more = {}) => JSON.stringify({ agents: { fixer }, ...more });
const state = async (repo) => (await data(repo, "trust", { show: true })).state;
const create = async (repo, agent?: string) =>
  (await data(repo, "dispatch create", { title: "Do the task", agent })).id;

/** Queues a task whose run must be refused. Returns the task as it is afterwards, with the error. */
async function refused(repo, agent: string) {
  const id = await create(repo, agent);
  const error = await failure(repo, "dispatch run", { id });
  return { ...(await data(repo, "dispatch show", { id })), error };
}

/** A project with a scripted model behind it. Its agents are trusted. */
async function workshop({ files = {}, agents = undefined } = {}) {
  const box = new Sandbox();
  const model = await startScriptedModel([]);
  const config = agents && { [CONFIG]: JSON.stringify({ agents }, null, 2) };
  const repo = box
    .repo("shop", { "README.md": "# Shop\n", ...config, ...files })
    .with({ ANTHROPIC_API_KEY: "dummy-key-for-the-scripted-model", ANTHROPIC_BASE_URL: model.url });
  await initProject(repo);
  if (agents) await data(repo, "trust", {}, { yes: true });
  return {
    box,
    repo,
    model,
    async [Symbol.asyncDispose]() {
      await model[Symbol.asyncDispose]();
      box[Symbol.dispose]();
    },
  };
}

test("a repository's agent does not run until it is trusted, and trust shows all that would run", async () => {
  const automations = [
    {
      id: "nightly",
      trigger: { type: "manual" },
      action: { type: "run_command", command: "echo \u202ehidden\u001b[2K" },
    },
  ];
  await using shop = await workshop({ files: { [CONFIG]: configOf(FIXER, { automations }) } });
  const { repo, model, box } = shop;
  const task = await refused(repo, "fixer");
  expect(task).toMatchObject({
    status: "pending",
    run: null,
    error: { code: "UNTRUSTED", text: expect.stringContaining("lorepin trust") },
  });
  repo.write("tasks.json", '[{"title": "Try", "agent": "fixer"}]');
  expect((await failure(repo, "ablate", { file: "tasks.json" })).text).toContain("not trusted");
  expect(model.requests).toEqual([]);

  const shown: string[] = [];
  const asked = await failure(repo, "trust", {}, { ui: { show: (it) => shown.push(it) } });
  expect([asked.code, await state(repo)]).toEqual(["UNTRUSTED", "untrusted"]);
  for (const part of [
    '"agents.fixer"',
    "Be brief.",
    '"check": "true"',
    String.raw`echo \u{202e}hidden\u001b[2K`,
  ])
    expect(shown.join()).toContain(part);

  // The built-in agent is not the repository's, and an untrusted task does not hold up the queue.
  await create(repo);
  expect(await run(repo, "dispatch run", { all: true })).toMatchObject({
    failed: true,
    text: expect.stringContaining("1 of 1 task completed"),
  });
  await text(repo, "trust", {}, { yes: true });
  expect((await run(repo, "dispatch run", { id: task.id })).failed).toBe(false);
  expect(model.requests.at(-1).system[0].text).toContain("Your role: Fixer\n\nBe brief.");

  cpSync(repo.path, box.at("copy").path, { recursive: true });
  expect(await state(box.at("copy"))).toBe("untrusted");
  repo.git("worktree", "add", "../second");
  expect(await state(box.at("second"))).toBe("trusted");
  await data(repo, "trust", { revoke: true });
  expect(await state(repo)).toBe("untrusted");
});

test("a pull that changes an agent withdraws the trust, and says so", async () => {
  await using shop = await workshop({ agents: { fixer: FIXER } });
  const { repo, box, model } = shop;
  box.git("clone", withRemote(box, repo).path, "theirs");
  const push = async (config: string) => {
    box.at("theirs").commit("Change the config", { [CONFIG]: config });
    box.at("theirs").git("push");
    return (await run(repo, "git pull")).warnings.join();
  };
  const { check, ...rest } = FIXER;
  expect(await push(`\ufeff// Tidied\r\n${configOf({ check, ...rest }, { cues: { enabled: false } })}`)).toBe(
    "",
  );
  expect(await state(repo)).toBe("trusted");

  const said = [
    await push(configOf({ ...FIXER, check: "make" })),
    await briefIn(repo),
    await text(repo, "status"),
    (await run(repo, "doctor")).text,
  ];
  const task = await refused(repo, "fixer");
  for (const message of [...said, task.error.text])
    expect(message.replace(/\s+/g, " ")).toContain(
      "withdrawn, since it has changed (agents.fixer was changed)",
    );
  expect([task.status, model.requests]).toEqual(["pending", []]);
  expect(await text(repo, "trust", {}, { yes: true })).toContain(
    "Since you last trusted it: agents.fixer was changed.",
  );
  expect(await briefIn(repo)).not.toContain("withdrawn");
});

test("the user's own agents need no trust, and a repository cannot replace one or the default without it", async () => {
  await using shop = await workshop();
  const { repo, box } = shop;
  box.home.write(".config/lorepin/config.json", configOf({ model: "haiku" }));
  expect((await data(repo, "dispatch run", { id: await create(repo, "fixer") })).run).toMatchObject({
    outcome: "done",
    model: "claude-haiku-5-5",
  });
  repo.write(CONFIG, JSON.stringify({ agents: { fixer: {}, default: {} } }));
  for (const agent of ["fixer", "default"])
    expect((await refused(repo, agent)).error.text).toContain("not trusted");
});

test("a mistake in an agent is named with its file and line", async () => {
  await using shop = await workshop();
  shop.repo.write(CONFIG, '{"agents": {\n"fixer": {\n"max_turns": "many"}}}');
  expect((await failure(shop.repo, "dispatch create", { title: "Task", agent: "fixer" })).text).toMatch(
    /config.json has a wrong agents.fixer.max_turns at line 3/,
  );
  shop.repo.write(CONFIG, '{"agents": []}');
  expect((await failure(shop.repo, "trust")).text).toContain(
    "has a wrong agents at line 1. Make it an object.",
  );
});
