import { execFile } from "node:child_process";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { CLI } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  bash,
  create,
  hanging,
  perform,
  startRunner,
  taskText,
  tool,
  traces,
  workshop,
  write,
} from "./dispatch-helpers.ts";
import { json } from "./helpers.ts";

const look = tool("list_files", {});

function ledger({ box }, sql: string) {
  using db = new DatabaseSync(box.home.at(".local/share/lorepin/user.db").path);
  return db
    .prepare(sql)
    .all()
    .map((row) => ({ ...row }));
}

test.each([
  ["a cut-off reply", { text: "I have fin", stop: "max_tokens" }, "cut_off"],
  ["a cut-off tool call", { ...write("half.txt"), stop: "max_tokens" }, "cut_off"],
  ["a full context", { text: "So", stop: "model_context_window_exceeded" }, "cut_off"],
  ["a refusal", { text: "No.", stop: "refusal" }, "refused"],
  ["an unknown stop", { text: "Wait", stop: "pause_turn" }, "model_failed"],
  ["an empty reply", { parts: [] }, "failed"],
  ["a reply that passes the limit on money", { text: "Done.", usage: { output_tokens: 1_000_000 } }, "limit"],
])("%s is no success", async (_name, step, outcome) => {
  await using shop = await workshop({ script: [look, step] });
  expect(await perform(shop.repo, ["--check", "true"])).toMatchObject({
    exit: 1,
    status: "failed",
    run: { outcome, changes: null, check: null },
  });
});

test("a stream that breaks off and an API that stumbles are tried again, and a reply that never ends fails its task alone", async () => {
  const [broken, stumble] = [
    { text: "All done.", stop: "never" },
    { status: 500, error: "api_error" },
  ];
  await using shop = await workshop({
    script: [stumble, stumble, stumble, look, broken, "Now it is.", ...Array(4).fill(broken)],
  });
  const { repo } = shop;
  expect((await perform(repo)).run).toMatchObject({ outcome: "done", answer: "Now it is.", turns: 2 });
  for (const title of ["Never ends", "Next"]) create(repo, title);
  const { stdout } = await repo.call("dispatch", "run", "--all", "-j", "1", "--json");
  expect(JSON.parse(stdout).map(({ run }) => run.outcome)).toEqual(["model_failed", "done"]);
});

test("an overload that is told inside the stream costs nothing, and a killed runner's call is not waited for", async () => {
  const { reached, step } = hanging();
  await using shop = await workshop({ script: [{ status: 200, error: "overloaded_error" }, "Done.", step] });
  const { repo } = shop;
  repo.lorepin("config", "set", "dispatch.dailyUsd", "0.3");
  expect((await perform(repo)).run).toMatchObject({ outcome: "done", costUsd: 0.0003 });
  const { child, ended } = startRunner(repo, create(repo));
  await reached;
  child.kill("SIGKILL");
  await ended;
  expect((await repo.call("dispatch", "run")).stdout).toMatch(
    /daily budget of \$0.3 does not cover[\s\S]*still queued/,
  );
});

test("a call waits for others to give back what they set aside, and is not taken for over the budget", async () => {
  await using shop = await workshop({
    otherwise: () => new Promise((resolve) => setTimeout(resolve, 300, "Done.")),
  });
  shop.repo.lorepin("config", "set", "dispatch.dailyUsd", "0.25");
  for (const _ of [1, 2, 3, 4]) create(shop.repo);
  expect((await shop.repo.call("dispatch", "run", "--all", "-j", "4")).stdout).toContain(
    "4 of 4 tasks completed",
  );
  shop.repo.lorepin("config", "set", "dispatch.dailyUsd", "0");
  expect(shop.repo.lorepin("dispatch", "run", create(shop.repo), "--dry-run")).toMatch(
    /Blocked +The daily budget/,
  );
});

test("the limits on turns and time end a run, whether it waits for the model or a command", async () => {
  await using shop = await workshop({
    agents: { short: { max_turns: 2 }, quick: { max_seconds: 3, tools: ["bash"] } },
    script: [look, look, hanging().step, bash("touch begun; sleep 600")],
  });
  expect((await perform(shop.repo, ["-a", "short"])).run).toMatchObject({
    outcome: "limit",
    turns: 2,
    reason: "It reached its limit of 2 turns.",
  });
  // Nobody said what the call that was broken off used.
  expect((await perform(shop.repo, ["-a", "quick"])).run).toMatchObject({
    outcome: "limit",
    reason: "It reached its limit of 3 s.",
    costUsd: null,
  });
  expect((await perform(shop.repo, ["-a", "quick"])).run).toMatchObject({ outcome: "limit", review: "open" });
});

test.each(["sonnet", "a-model-with-no-price"])(
  "with %s, no call is made that the limit on money does not cover",
  async (model) => {
    await using shop = await workshop({
      agents: { frugal: { model, max_cost_usd: 0.5, max_tokens: 20_000 } },
      otherwise: ({ max_tokens }) => ({ ...look, usage: { input_tokens: 1000, output_tokens: max_tokens } }),
    });
    const { run } = await perform(shop.repo, ["-a", "frugal"]);
    const [{ usd }] = ledger(shop, "SELECT total(counted_usd) AS usd FROM model_calls");
    expect(run).toMatchObject({ outcome: "limit", costUsd: model === "sonnet" ? expect.closeTo(usd) : null });
    expect(usd).toBeGreaterThan(0.4);
    expect(usd).toBeLessThanOrEqual(0.5);
    expect(shop.model.requests.at(-1).max_tokens).toBeLessThan(20_000);
  },
);

test("the daily budget is the user's alone to set, and leaves the rest of the queue for tomorrow", async () => {
  await using shop = await workshop({
    files: { ".lorepin/config.json": '{"dispatch": {"dailyUsd": 1000}}' },
    otherwise: { text: "Done.", usage: { output_tokens: 45_000 } },
  });
  const { repo } = shop;
  repo.lorepin("config", "set", "dispatch.dailyUsd", "1");
  for (const _ of [1, 2, 3, 4]) create(repo);
  expect((await repo.call("dispatch", "run", "--all", "-j", "1")).stderr).toContain(
    "The daily budget of $1 does not cover",
  );
  expect(json(repo, "dispatch", "list").map(({ status }) => status)).toEqual([
    "pending",
    "pending",
    "completed",
    "completed",
  ]);
  expect(repo.cli("doctor").stdout).toMatch(
    /0 of 200000 tokens used[\s\S]*\$0.90 of \$1 spent today. The sandbox works./,
  );
});

test("the prefix is the same bytes for every task and turn, and what the cache did goes to the ledger", async () => {
  const usage = (more) => ({ input_tokens: 10, output_tokens: 100, ...more });
  await using shop = await workshop({
    script: [
      {
        parts: [{ thinking: "Hm." }, { text: "" }, look],
        usage: usage({ cache_creation_input_tokens: 2000 }),
      },
      { text: "Done.", usage: usage({ cache_read_input_tokens: 2000 }) },
    ],
  });
  const { repo, model } = shop;
  repo.lorepin("protocol", "register", "Name things plainly.");
  const { run } = await perform(repo, ["--type", "refactor", "--check", "true"]);
  repo.lorepin("focus", "Something else");
  await perform(repo, ["--body", "Another task"]);
  await perform(repo, [], ["--no-cache"]);

  const [first, second, other, plain] = model.requests;
  expect(
    new Set([first, second, other].map(({ tools, system }) => JSON.stringify([tools, system]))).size,
  ).toBe(1);
  expect(first.system.at(-1)).toEqual({
    type: "text",
    text: "Follow this protocol:\nName things plainly.",
    cache_control: { type: "ephemeral" },
  });
  expect(
    second.messages.map(({ content }) => content.map((it) => it.type + (it.cache_control ? "*" : ""))),
  ).toEqual([["text", "text"], ["thinking", "tool_use"], ["tool_result*"]]);
  expect(JSON.stringify(plain)).not.toContain("cache_control");

  // Sonnet lists at $2 and $10 a million, with $2.50 to write to the cache and $0.10 to read.
  const costs = [(20 + 1000 + 5000) / 1e6, (20 + 1000 + 200) / 1e6];
  expect(run).toMatchObject({
    costUsd: expect.closeTo(costs[0] + costs[1], 8),
    tokens: { cacheRead: 2000, cacheWrite: 2000 },
  });
  expect(ledger(shop, `SELECT * FROM model_calls WHERE run = '${run.id}'`)).toMatchObject([
    {
      task: "dispatch",
      task_type: "refactor",
      cache_write_tokens: 2000,
      cost_usd: expect.closeTo(costs[0], 8),
      latency_ms: expect.any(Number),
    },
    {
      task: "dispatch",
      task_type: "refactor",
      cache_read_tokens: 2000,
      cost_usd: expect.closeTo(costs[1], 8),
    },
  ]);
  expect(
    ledger(shop, `SELECT phase FROM run_phases WHERE run = '${run.id}'`).map(({ phase }) => phase),
  ).toEqual(["check", "model", "setup", "tools"]);
});

test("a dry run shows the formats' sizes, the cache's minimum and what is in the way, and does nothing", async () => {
  await using shop = await workshop({
    agents: {
      small: { model: "claude-haiku-4-5" },
      wordy: { model: "claude-haiku-4-5", instructions: "Mind the cents. ".repeat(2000) },
    },
  });
  const { repo, model } = shop;
  for (const agent of ["small", "wordy", "default"]) create(repo, "Refactor the cart", "-a", agent);
  const [small, wordy, usual] = repo
    .with({ ANTHROPIC_API_KEY: "" })
    .lorepin("dispatch", "run", "--all", "--dry-run")
    .split("\n\n");
  expect(small).toContain("under the 4,096 tokens that claude-haiku-4-5 needs");
  expect(wordy).toContain("over the 4,096 tokens");
  expect(usual).toMatch(
    /Format +natural_language\n.*typed_pseudocode \+\d+, dsl \+\d+, toon \+\d+, codeact \+\d+[\s\S]*is not known[\s\S]*Blocked +ANTHROPIC_API_KEY/,
  );
  expect([model.requests, traces(repo), json(repo, "dispatch", "list").map(({ run }) => run)]).toEqual([
    [],
    [],
    [null, null, null],
  ]);

  const { plan } = json(repo, "dispatch", "run", "--dry-run", "--format", "auto");
  expect(plan.format).toBe("typed_pseudocode");
  expect((await repo.call("dispatch", "run", "--format", "codeact")).stderr).toContain("needs the tool bash");
  await repo.call("dispatch", "run", "--format", "auto");
  expect(model.requests.map(taskText)).toEqual([plan.text]);
});

test("progress is shown live on a terminal, and elsewhere when asked for", async () => {
  await using shop = await workshop({ script: [bash("echo hello"), "Said hello."] });
  const id = create(shop.repo);
  const options = { cwd: shop.repo.path, env: shop.repo.env };
  const { stdout } = await promisify(execFile)(
    "script",
    ["-qec", `node ${CLI} dispatch run`, "/dev/null"],
    options,
  );
  expect(stdout).toMatch(
    new RegExp(`${id}  Started: Do the task\\s+${id}  bash echo hello\\s+${id}  Said hello.`),
  );
  expect((await perform(shop.repo, [], ["--verbose"])).stderr).toMatch(
    /Started: Do the task\n.* OK\n.* Done.\n$/,
  );
});
