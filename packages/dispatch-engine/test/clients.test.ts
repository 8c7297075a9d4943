// What happens when the user's coding agent is missing or broken. The end-to-end tests run the real ones.
import { chmodSync, existsSync } from "node:fs";
import { data, run } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { agentsCheck, create, perform, runTasks, shown, traces, workshop } from "./helpers.ts";

const SIGNED_IN = `echo '{"loggedIn":true,"authMethod":"claude.ai","subscriptionType":"max"}'`;

/** A project whose agent "own" runs with a broken `claude`, of which each part is a shell command. */
async function withClient({ version = "echo 2.1.358", status = SIGNED_IN, work = "" } = {}) {
  const shop = await workshop({ agents: { own: { runner: "claude-code" } } });
  const { box, repo } = shop;
  const script = `touch ${box.at("started").path}\ncase "$1" in\n--version) ${version};;\n--restricted) ${status};;\n*) ${work};;\nesac`;
  chmodSync(box.write("bin/claude", `#!/bin/sh\n${script}\n`), 0o755);
  repo.env.PATH = `${box.at("bin").path}:${repo.env.PATH}`;
  return shop;
}

test.for([
  [{ version: "echo 2.1.99" }, "Claude Code 2.1.99 is too old to run tasks"],
  [{ version: "echo Segmentation fault >&2; exit 139" }, "gave no version (Segmentation fault)"],
  [{ status: "echo Welcome" }, "`claude auth status` cannot be read (Welcome)"],
])("a client with %j is not given the task, and the key is not used instead", async ([client, message]) => {
  await using shop = await withClient(client);
  const id = await create(shop.repo, "Do the task", { agent: "own" });
  await expect(runTasks(shop.repo)).rejects.toThrow(message);
  expect((await runTasks(shop.repo, { dryRun: true })).text).toContain(message);
  expect(await agentsCheck(shop.repo)).toMatchObject({
    status: "warn",
    message: expect.stringContaining(message),
  });
  expect(await shown(shop.repo, id)).toMatchObject({ status: "pending", run: null });
  expect(shop.model.requests).toEqual([]);
});

test("a missing client is named", async () => {
  await using shop = await workshop();
  await create(shop.repo);
  const repo = shop.repo.with({ PATH: shop.box.bare().env.PATH });
  await expect(runTasks(repo, { runner: "codex" })).rejects.toThrow("there is no `codex` on the PATH");
});

test.for([
  ["echo Out of memory >&2; kill -s KILL $$", "ended without a result (killed by SIGKILL). Out of memory"],
  ["echo Hello", "ended without a result (exit 0). Hello"],
  ["echo '{\"type\":'; sleep 600", 'printed an event that Lorepin cannot read: {"type":'],
  ['echo \'{"type":"result"}\'', 'printed an event that Lorepin cannot read: {"type":"result"}'],
])("a client that does `%s` leaves the task queued, and holds no money", async ([work, reason]) => {
  await using shop = await withClient({ work });
  expect(await perform(shop.repo, { agent: "own" })).toMatchObject({
    status: "pending",
    failed: true,
    run: { outcome: "postponed", reason: `Claude Code ${reason}` },
  });
  expect(traces(shop.repo)).toEqual([]);
  expect((await agentsCheck(shop.repo)).message).toContain("$0.00 of $20");
  expect((await data(shop.repo, "usage show")).own.total.count).toBe(0);
});

test("a repository chooses a runner only once it is trusted, and never for the user's agents", async () => {
  await using shop = await withClient();
  const { box, repo } = shop;
  repo.write(
    ".lorepin/config.json",
    JSON.stringify({
      dispatch: { runner: "claude-code" },
      agents: { own: { runner: "claude-code", role: "New" } },
    }),
  );
  const id = await create(repo, "Do the task", { agent: "own" });
  await expect(runTasks(repo, { id })).rejects.toMatchObject({ code: "UNTRUSTED" });
  expect((await runTasks(repo, { id, dryRun: true })).data.obstacle).toContain("lorepin trust");
  await agentsCheck(repo);
  expect(existsSync(box.at("started").path)).toBe(false);
  expect((await data(repo, "dispatch agents"))[0]).toMatchObject({ name: "default", runner: "api" });
});

test("an ablation refuses an agent that runs in a client", async () => {
  await using shop = await withClient();
  const file = shop.box.write("tasks.json", '[{"title":"Do the task"}]');
  await expect(run(shop.repo, "ablate", { file, agent: "own" })).rejects.toThrow(
    "an ablation cannot control",
  );
});
