import { syncBuiltinESMExports } from "node:module";
import { DatabaseSync } from "node:sqlite";
import timers from "node:timers/promises";
import { data, failure, run, text } from "@lorepin/feature-testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { bash, create, hang, perform, runTasks, taskText, tool, traces, workshop, write } from "./helpers.ts";

const look = tool("list_files", {});

function ledger({ box }, sql: string) {
  using db = new DatabaseSync(box.home.at(".local/share/lorepin/user.db").path);
  return db
    .prepare(sql)
    .all()
    .map((row) => ({ ...row }));
}

/** Until the test ends, waits of a second or more are skipped. Returns the list of those that were asked for. */
function skipLongWaits(): number[] {
  const waits = [];
  const wait = timers.setTimeout;
  const spy = vi.spyOn(timers, "setTimeout").mockImplementation((ms, ...rest) => {
    if (ms >= 1000) waits.push(ms);
    return wait(ms >= 1000 ? 1 : ms, ...rest);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return waits;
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
  expect(await perform(shop.repo, { check: "true" })).toMatchObject({
    failed: true,
    status: "failed",
    run: { outcome, changes: null, check: null },
  });
});

test("a stream that breaks off and an API that stumbles are tried again, and a reply that never ends fails its task alone", async () => {
  const waits = skipLongWaits();
  const [broken, stumble] = [
    { text: "All done.", stop: "never" },
    { status: 500, error: "api_error" },
  ];
  await using shop = await workshop({
    script: [stumble, stumble, stumble, look, broken, "Now it is.", ...Array(4).fill(broken)],
  });
  const { repo } = shop;
  expect((await perform(repo)).run).toMatchObject({ outcome: "done", answer: "Now it is.", turns: 2 });
  for (const title of ["Never ends", "Next"]) await create(repo, title);
  const { data: tasks } = await runTasks(repo, { all: true, concurrency: 1 });
  expect(tasks.map(({ run }) => run.outcome)).toEqual(["model_failed", "done"]);
  expect(waits).toEqual([1000, 1000, 1000, 4000, 15_000]);
});

test("a call waits for others to give back what they set aside, and is not taken for over the budget", async () => {
  await using shop = await workshop({
    otherwise: () => new Promise((resolve) => setTimeout(resolve, 300, "Done.")),
  });
  await data(shop.repo, "config set", { key: "dispatch.dailyUsd", value: "0.25" });
  for (const _ of [1, 2, 3, 4]) await create(shop.repo);
  expect((await runTasks(shop.repo, { all: true, concurrency: 4 })).text).toContain("4 of 4 tasks completed");
  await data(shop.repo, "config set", { key: "dispatch.dailyUsd", value: "0" });
  expect(await text(shop.repo, "dispatch run", { id: await create(shop.repo), dryRun: true })).toMatch(
    /Blocked +The daily budget/,
  );
});

test("the limits on turns and time end a run, whether it waits for the model or a command", async () => {
  await using shop = await workshop({
    agents: { short: { max_turns: 2 }, quick: { max_seconds: 3, tools: ["bash"] } },
    script: [look, look, hang, bash("touch begun; sleep 600")],
  });
  expect((await perform(shop.repo, { agent: "short" })).run).toMatchObject({
    outcome: "limit",
    turns: 2,
    reason: "It reached its limit of 2 turns.",
  });
  // Nobody said what the call that was broken off used.
  expect((await perform(shop.repo, { agent: "quick" })).run).toMatchObject({
    outcome: "limit",
    reason: "It reached its limit of 3 s.",
    costUsd: null,
  });
  expect((await perform(shop.repo, { agent: "quick" })).run).toMatchObject({
    outcome: "limit",
    review: "open",
  });
});

test.each(["sonnet", "a-model-with-no-price"])(
  "with %s, no call is made that the limit on money does not cover",
  async (model) => {
    await using shop = await workshop({
      agents: { frugal: { model, max_cost_usd: 0.5, max_tokens: 20_000 } },
      otherwise: ({ max_tokens }) => ({ ...look, usage: { input_tokens: 1000, output_tokens: max_tokens } }),
    });
    const { run } = await perform(shop.repo, { agent: "frugal" });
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
  await data(repo, "config set", { key: "dispatch.dailyUsd", value: "1" });
  for (const _ of [1, 2, 3, 4]) await create(repo);
  expect((await runTasks(repo, { all: true, concurrency: 1 })).notices).toContain(
    "The daily budget of $1 does not cover",
  );
  expect((await data(repo, "dispatch list")).map(({ status }) => status)).toEqual([
    "pending",
    "pending",
    "completed",
    "completed",
  ]);
  expect((await run(repo, "doctor")).text).toMatch(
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
  await data(repo, "protocol register", { text: "Name things plainly." });
  const { run } = await perform(repo, { type: "refactor", check: "true" });
  await data(repo, "focus", { text: "Something else" });
  await perform(repo, { body: "Another task" });
  await perform(repo, {}, { cache: false });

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
  for (const agent of ["small", "wordy", "default"]) await create(repo, "Refactor the cart", { agent });
  const [small, wordy, usual] = (
    await text(repo.with({ ANTHROPIC_API_KEY: "" }), "dispatch run", { all: true, dryRun: true })
  ).split("\n\n");
  expect(small).toContain("under the 4,096 tokens that claude-haiku-4-5 needs");
  expect(wordy).toContain("over the 4,096 tokens");
  expect(usual).toMatch(
    /Format +natural_language\n.*typed_pseudocode \+\d+, dsl \+\d+, toon \+\d+, codeact \+\d+[\s\S]*is not known[\s\S]*Blocked +ANTHROPIC_API_KEY/,
  );
  expect([model.requests, traces(repo), (await data(repo, "dispatch list")).map(({ run }) => run)]).toEqual([
    [],
    [],
    [null, null, null],
  ]);

  const { plan } = await data(repo, "dispatch run", { dryRun: true, format: "auto" });
  expect(plan.format).toBe("typed_pseudocode");
  expect((await failure(repo, "dispatch run", { format: "codeact" })).text).toContain("needs the tool bash");
  await runTasks(repo, { format: "auto" });
  expect(model.requests.map(taskText)).toEqual([plan.text]);
});
