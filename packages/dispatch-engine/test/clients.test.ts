// What happens when the user's coding agent is missing or broken. The end-to-end tests run the real ones.
import { chmodSync, existsSync } from "node:fs";
import { data, failure, run } from "@lorepin/feature-testkit";
import { withLedger } from "@lorepin/llm/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { agentsCheck, create, perform, runTasks, shown, traces, workshop } from "./helpers.ts";

const SIGNED_IN = `echo '{"loggedIn":true,"authMethod":"claude.ai","subscriptionType":"max","configDirectory":"'$HOME'/.claude"}'`;

const print = (event: object) => `echo '${JSON.stringify(event)}'`;
const DONE = [
  print({
    type: "assistant",
    message: {
      id: "1",
      model: "claude-haiku-4-5",
      usage: { output_tokens: 1 },
      content: [{ type: "text", text: "Done." }],
    },
  }),
  print({ type: "result", subtype: "success", is_error: false, modelUsage: {} }),
].join("; ");

/** A project whose agent "own" runs with a broken `claude`, of which each part is a shell command. */
async function withClient({ version = "echo 2.1.358", status = SIGNED_IN, work = "", agent = {} } = {}) {
  const shop = await workshop({ agents: { own: { runner: "claude-code", ...agent } } });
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

test("a client that has used tokens before an outage fails its task, so that it is not paid for again", async () => {
  const used = { inputTokens: 9, outputTokens: 9, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 };
  const work = print({ type: "result", subtype: "error", is_error: true, modelUsage: { sonnet: used } });
  await using shop = await withClient({ work });
  expect((await perform(shop.repo, { agent: "own" })).status).toBe("failed");
});

test("a client that ignores the request to stop is killed", async () => {
  await using shop = await withClient({ work: "trap '' TERM; sleep 600", agent: { max_seconds: 1 } });
  expect((await perform(shop.repo, { agent: "own" })).run.outcome).toBe("limit");
});

test("runs whose limits do not fit into the daily budget together take turns", async () => {
  await using shop = await withClient({ work: `sleep 0.3; ${DONE}` });
  await data(shop.repo, "config set", { key: "dispatch.dailyUsd", value: "3" });
  for (const _ of [1, 2, 3]) await create(shop.repo, "Do the task", { agent: "own" });
  const { text, notices } = await runTasks(shop.repo, { all: true });
  expect(notices).toContain("Waiting for other runs");
  expect(text).toContain("3 of 3 tasks completed");
});

test("a reservation is never spent, and holds while it is renewed and its run is not abandoned", async () => {
  await using shop = await workshop();
  vi.useFakeTimers({ toFake: ["Date"], now: new Date().setHours(12) });
  onTestFinished(() => void vi.useRealTimers());
  withLedger(shop.repo.env, (ledger) => {
    const call = {
      project: null,
      projectId: null,
      task: "reservation",
      provider: "codex",
      model: "",
      run: "a",
    };
    const begin = () => ledger.beginInRun(call, { atMost: 2, daily: 3 });
    const hold = (id: number) => ledger.finish(id, { outcome: "reserved", countedUsd: 2, latencyMs: 0 });
    const first = begin();
    for (const _ of [1, 2, 3]) {
      hold(first);
      vi.advanceTimersByTime(5 * 60_000);
      expect([begin(), ledger.usdToday()]).toEqual([undefined, 0]);
    }
    vi.advanceTimersByTime(6 * 60_000);
    const second = begin();
    expect(second).toBeDefined();
    hold(second);
    ledger.abandon("a");
    expect([ledger.usdToday(), begin()]).toEqual([0, expect.any(Number)]);
  });
});

test("an outage of one runner holds back only its own tasks", async () => {
  await using shop = await withClient({ work: "exit 1" });
  for (const agent of ["own", "own", "default"]) await create(shop.repo, "Do the task", { agent });
  const { data: tasks, notices } = await runTasks(shop.repo, { all: true, concurrency: 1 });
  expect(tasks.map(({ agent, run }) => [agent, run.outcome])).toEqual([
    ["own", "postponed"],
    ["default", "done"],
  ]);
  expect(notices).toContain("The runner claude-code stopped");
});

test.for([
  ["home/.claude/settings.json", { ANTHROPIC_BASE_URL: "https://gateway.example" }],
  ["shop/.claude/settings.local.json", { CLAUDE_CODE_USE_BEDROCK: "1" }],
] as const)("Claude Code's login is not used in place of what %s sets up", async ([file, env]) => {
  await using shop = await withClient({ work: DONE });
  shop.box.write(file, JSON.stringify({ env }));
  await expect(perform(shop.repo, { agent: "own" })).rejects.toThrow(`set up with ${Object.keys(env)} in`);
  shop.box.write(file, JSON.stringify({ env: { CLAUDE_CODE_USE_BEDROCK: "0" } }));
  expect((await runTasks(shop.repo)).data.status).toBe("completed");
});

/** A project on whose PATH the only client is a `codex` that is signed out. */
async function withCodex(agents = undefined) {
  const shop = await workshop({ agents });
  const script = '#!/bin/sh\n[ "$1" = --version ] && echo 0.177.3 && exit\necho Not logged in; exit 1\n';
  chmodSync(shop.box.write("only/codex", script), 0o755);
  shop.repo.env.PATH = `${shop.box.at("only").path}:${shop.box.bare().env.PATH}`;
  return shop;
}

test("without a key, the error names the client that is installed, and why it is not offered", async () => {
  await using shop = await withCodex();
  await create(shop.repo);
  const ui = { aside: vi.fn() };
  const { text } = await failure(shop.repo.with({ ANTHROPIC_API_KEY: "" }), "dispatch run", {}, { ui });
  expect(text).toContain("dispatch.runner codex`.");
  expect(ui.aside).toHaveBeenCalledWith(expect.stringContaining("Codex is not signed in"));
});

test.for([
  ['query_params = { api-key = "dummy-key" }', "has the query parameter api-key"],
  ['base_url = "https://office.example/v1?key=dummy-key"', "has the query parameter key"],
  ['base_url = "https://me:dummy-key@office.example"', "has a login in an address"],
  ['query_params = { api-version = "1" }', undefined],
])("a Codex provider with %s puts no key on a command line", async ([line, message]) => {
  await using shop = await withCodex({ own: { runner: "codex", backend: "openai" } });
  shop.box.home.write(".codex/config.toml", `model_provider = "office"\n[model_providers.office]\n${line}\n`);
  await create(shop.repo, "Do the task", { agent: "own" });
  const { obstacle } = (await runTasks(shop.repo, { dryRun: true })).data;
  expect(obstacle).toEqual(message ? expect.stringContaining(message) : null);
  expect(String(obstacle)).not.toContain("dummy-key");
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
