import { cpSync } from "node:fs";
import { withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { create, perform, workshop } from "./dispatch-helpers.ts";
import { briefIn, json } from "./helpers.ts";

const CONFIG = ".lorepin/config.json";
const FIXER = { role: "Fixer", instructions: "Be brief.", check: "true" };
const configOf = (fixer, more = {}) => JSON.stringify({ agents: { fixer }, ...more });
const state = (repo) => json(repo, "trust", "--show").state;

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
  const task = await perform(repo, ["--agent", "fixer"]);
  expect(task).toMatchObject({
    exit: 1,
    status: "pending",
    run: null,
    stderr: expect.stringContaining("lorepin trust"),
  });
  repo.write("tasks.json", '[{"title": "Try", "agent": "fixer"}]');
  expect(repo.cli("ablate", "tasks.json").stderr).toContain("not trusted");
  expect(model.requests).toEqual([]);

  const asked = repo.cli("trust");
  expect([asked.status, state(repo)]).toEqual([1, "untrusted"]);
  for (const part of [
    '"agents.fixer"',
    "Be brief.",
    '"check": "true"',
    String.raw`echo \u{202e}hidden\u001b[2K`,
  ])
    expect(asked.stdout).toContain(part);

  // The built-in agent is not the repository's, and an untrusted task does not hold up the queue.
  create(repo);
  expect(await repo.call("dispatch", "run", "--all")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("1 of 1 task completed"),
  });
  repo.lorepin("trust", "--yes");
  expect((await repo.call("dispatch", "run", task.id)).status).toBe(0);
  expect(model.requests.at(-1).system[0].text).toContain("Your role: Fixer\n\nBe brief.");

  cpSync(repo.path, box.at("copy").path, { recursive: true });
  expect(state(box.at("copy"))).toBe("untrusted");
  repo.git("worktree", "add", "../second");
  expect(state(box.at("second"))).toBe("trusted");
  repo.lorepin("trust", "--revoke");
  expect(state(repo)).toBe("untrusted");
});

test("a pull that changes an agent withdraws the trust, and says so", async () => {
  await using shop = await workshop({ agents: { fixer: FIXER } });
  const { repo, box, model } = shop;
  box.git("clone", withRemote(box, repo).path, "theirs");
  const push = (text: string) => {
    box.at("theirs").commit("Change the config", { [CONFIG]: text });
    box.at("theirs").git("push");
    return repo.cli("git", "pull").stderr;
  };
  const { check, ...rest } = FIXER;
  expect(push(`\ufeff// Tidied\r\n${configOf({ check, ...rest }, { cues: { enabled: false } })}`)).toBe("");
  expect(state(repo)).toBe("trusted");

  const said = [
    push(configOf({ ...FIXER, check: "make" })),
    briefIn(repo),
    repo.lorepin("status"),
    repo.cli("doctor").stdout,
  ];
  const task = await perform(repo, ["--agent", "fixer"]);
  for (const text of [...said, task.stderr])
    expect(text.replace(/\s+/g, " ")).toContain("withdrawn, since it has changed (agents.fixer was changed)");
  expect([task.status, model.requests]).toEqual(["pending", []]);
  expect(repo.lorepin("trust", "--yes")).toContain("Since you last trusted it: agents.fixer was changed.");
  expect(briefIn(repo)).not.toContain("withdrawn");
});

test("the user's own agents need no trust, and a repository cannot replace one or the default without it", async () => {
  await using shop = await workshop();
  const { repo, box } = shop;
  box.home.write(".config/lorepin/config.json", configOf({ model: "haiku" }));
  expect((await perform(repo, ["-a", "fixer"])).run).toMatchObject({
    outcome: "done",
    model: "claude-haiku-5-5",
  });
  repo.write(CONFIG, JSON.stringify({ agents: { fixer: {}, default: {} } }));
  for (const agent of ["fixer", "default"])
    expect((await perform(repo, ["-a", agent])).stderr).toContain("not trusted");
});

test("a mistake in an agent is named with its file and line", async () => {
  await using shop = await workshop();
  shop.repo.write(CONFIG, '{"agents": {\n"fixer": {\n"max_turns": "many"}}}');
  expect(shop.repo.cli("dispatch", "create", "Task", "-a", "fixer").stderr).toMatch(
    /config.json has a wrong agents.fixer.max_turns at line 3/,
  );
  shop.repo.write(CONFIG, '{"agents": []}');
  expect(shop.repo.cli("trust").stderr).toContain("has a wrong agents at line 1. Make it an object.");
});
