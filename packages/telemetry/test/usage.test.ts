import { cpSync, renameSync } from "node:fs";
import { relative } from "node:path";
import { Conversation, callTool, data, failure, project, run, shop, text } from "@lorepin/feature-testkit";
import { LARGE, onFile, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { perform, workshop } from "./helpers.ts";

const usageOf = (folder, input = {}) => data(folder, "usage show", input);

const USER_CONFIG = ".config/lorepin/config.json";

const used = (id, usage = {}, model = "claude-opus-4-6") => ({
  id,
  model,
  usage: {
    input_tokens: 1000,
    output_tokens: 200,
    cache_read_input_tokens: 8000,
    cache_creation_input_tokens: 1000,
    ...usage,
  },
});

test("a reply counts once, with its last count, however many blocks and forks repeat it; subagents count too", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(repo).user("Go").reply("First block", used("msg_1", { output_tokens: 3 }));
  expect((await usageOf(repo)).agents.total).toMatchObject({ count: 1, outputTokens: 3 });
  session
    .reply("Second block", used("msg_1"))
    .reply(
      "Error",
      used(
        "x",
        { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 },
        "<synthetic>",
      ),
    );
  new Conversation(repo)
    .user("Go")
    .reply("First block", used("msg_1"))
    .reply("The fork's own", used("msg_2"));
  box.write(
    relative(box.path, session.file.replace(/\.jsonl$/, "/subagents/agent-a.jsonl")),
    session.line({ type: "assistant", isSidechain: true, message: { content: [], ...used("msg_3") } }),
  );
  const { total, byModel, byDay } = (await usageOf(repo)).agents;
  // Each is 1000 × 5 + 200 × 25 + 8000 × 0.5 + 1000 × 6.25 millionths of a dollar.
  expect(total).toMatchObject({
    count: 3,
    inputTokens: 3000,
    outputTokens: 600,
    cacheReadTokens: 24_000,
    cacheHitRate: 0.8,
    estimatedCostUsd: 3 * 0.02025,
  });
  expect([byModel.length, byDay.length]).toEqual([1, 1]);
  expect((await usageOf(repo)).agents.total).toEqual(total);
});

test("Codex's counts are taken once, though they are said twice and a fork replays them later", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const rollout = (id, parent, totals, daysAgo) => {
    const timestamp = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
    const counts = (times) => ({
      input_tokens: 1000 * times,
      cached_input_tokens: 600 * times,
      output_tokens: 50 * times,
    });
    const records = [
      ["session_meta", { id, cwd: repo.path, forked_from_id: parent }],
      ["event_msg", { type: "token_count", info: null }],
      ["turn_context", { cwd: repo.path, model: "gpt-5.5" }],
      ...totals.map((times) => [
        "event_msg",
        { type: "token_count", info: { total_token_usage: counts(times), last_token_usage: counts(1) } },
      ]),
    ];
    const folder = `.codex/sessions/${timestamp.slice(0, 10).replaceAll("-", "/")}`;
    box.home.write(
      `${folder}/rollout-${id}.jsonl`,
      records.map(([type, payload]) => `${JSON.stringify({ timestamp, type, payload })}\n`).join(""),
    );
  };
  rollout("parent", undefined, [1, 1, 2], 2);
  rollout("fork", "parent", [1, 2, 3], 0);
  rollout("unrelated", undefined, [1], 0);
  const { total, byDay, byModel } = (await usageOf(repo)).agents;
  expect(total).toMatchObject({
    count: 4,
    inputTokens: 1600,
    cacheReadTokens: 2400,
    outputTokens: 200,
    estimatedCostUsd: 0.0152,
  });
  expect(byDay.map(({ count }) => count)).toEqual([2, 2]);
  expect(byModel).toMatchObject([{ client: "codex", model: "gpt-5.5" }]);
});

test("an unknown model's cost is unknown and not zero, until the user gives it a price; a repository cannot", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(repo).user("Go").reply("a", used("a", {}, "=new.model"));
  expect(await text(repo, "usage show")).toMatch(/=new.model .* unknown\n/);
  session.reply(
    "b",
    used("b", { cache_creation: { ephemeral_1h_input_tokens: 1000 } }, "claude-opus-4-5-20251101"),
  );
  const prices = { "=new.model": { input: 10, output: 100 } };
  repo.write(".lorepin/config.json", JSON.stringify({ prices }));
  expect((await usageOf(repo)).agents.total).toMatchObject({
    estimatedCostUsd: null,
    unpriced: 1,
    pricedUsd: 0.024,
  });
  expect(await text(repo, "usage show")).toMatch(
    /All .* over \$0.024\n[\s\S]*Estimated: costs by the prices of 20/,
  );
  const [head, ...rows] = (await text(repo, "usage show", { csv: true }))
    .split("\n")
    .map((line) => line.split(","));
  expect(
    rows.map((row) => ["model", "inputTokens", "estimatedCostUsd"].map((name) => row[head.indexOf(name)])),
  ).toEqual([
    ["'=new.model", "1000", "unknown"],
    ["claude-opus-4-5-20251101", "1000", "0.024"],
  ]);

  box.home.write(
    USER_CONFIG,
    JSON.stringify({ prices: { ...prices, "claude-opus-4-5": { input: 0, output: 0 } } }),
  );
  expect((await usageOf(repo)).agents.total.estimatedCostUsd).toBe(0.0505);
  expect(await data(repo, "usage prices")).toContainEqual({
    model: "=new.model",
    input: 10,
    output: 100,
    cacheRead: 1,
    cacheWrite: 12.5,
    source: "user",
    asOf: null,
  });
  for (const wrong of [
    { input: 1 },
    { input: "1", output: 1 },
    { input: -1, output: 1 },
    { input: 1, output: 1, cache_read: 1 },
    3,
    null,
  ]) {
    box.home.write(USER_CONFIG, `{\n"prices": { "m": ${JSON.stringify(wrong)} } }`);
    expect((await failure(repo, "usage show")).text).toContain("has a wrong prices.m at line 2");
  }
});

test("Lorepin's own calls are told by task and day, follow a moved project, and go by the user's prices", async () => {
  const usage = { input_tokens: 1000, output_tokens: 100, cache_read_input_tokens: 3000 };
  await using shop = await workshop({
    script: [
      { text: "Done.", usage },
      { status: 400, error: "invalid_request_error" },
    ],
  });
  const { box, repo } = shop;
  box.home.write(
    USER_CONFIG,
    JSON.stringify({ prices: { "claude-sonnet-5-6": { input: 1, output: 10, cacheRead: 1 } } }),
  );
  expect((await perform(repo, { type: "analysis" })).data.run.costUsd).toBeCloseTo(0.005);
  await perform(repo, { type: "refactor" });
  const other = await project(box, "other");
  renameSync(repo.path, box.at("moved").path);
  const { total, byTask, byDay } = (await usageOf(box.at("moved"))).own;
  expect(total).toMatchObject({ count: 2, failed: 1, cacheHitRate: 0.75, estimatedCostUsd: 0.005 });
  expect(total.meanLatencyMs).toBeGreaterThan(0);
  expect(byTask.map(({ task, estimatedCostUsd }) => [task, estimatedCostUsd])).toEqual([
    ["dispatch: analysis", 0.005],
    ["dispatch: refactor", 0],
  ]);
  expect(byDay).toMatchObject([{ day: new Date().toISOString().slice(0, 10), count: 2 }]);
  expect((await usageOf(other)).own.total.count).toBe(0);
  expect((await usageOf(other, { all: true })).own.total).toEqual(total);
  expect(await usageOf(box)).toMatchObject({ project: null, own: { total } });
});

test("days are bounded; a pause and a forgotten conversation leave no count; a broken project is named", async () => {
  using box = new Sandbox();
  const [repo, broken] = [await project(box), await project(box, "broken")];
  new Conversation(repo, { daysAgo: 40 }).user("Long ago").reply("a", used("old"));
  const session = new Conversation(repo).user("Now").reply("b", used("new"));
  const count = async (days?: number) => (await usageOf(repo, { days })).agents.total.count;
  expect([await count(), await count(41), await count(40)]).toEqual([1, 2, 1]);
  await data(repo, "pause");
  session.reply("c", used("paused"));
  await data(repo, "resume");
  expect(await count()).toBe(1);
  await data(repo, "forget", { id: session.id }, { yes: true });
  expect(await count()).toBe(0);
  broken.write(".git/lorepin/store.db", "not a database, and long enough to be looked at");
  const all = await run(repo, "usage show", { all: true, days: 50 });
  expect([all.failed, all.data.agents.total.count]).toEqual([false, 1]);
  expect(all.warnings.join()).toContain(`${broken.path} was left out`);
});

test("what was injected is told with its reason, and each outline with its source and whether that was read after all", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "src/a.js": LARGE, "src/b.js": LARGE });
  await data(repo, "remember", { text: "Whole cents", about: ["src/cart.js"] });
  await data(repo, "todo add", { text: "Something" });
  const session = new Conversation(repo);
  const [brief, note] = [await session.start(), await session.cue(onFile(repo, "src/cart.js"))];

  const read = async (input) => (await callTool(repo, "read", input)).text;
  const outline = await read({ file: "src/a.js" });
  await read({ file: "src/a.js", symbol: "step3" });
  await read({ file: "src/cart.js" });
  await data(repo, "read", { file: "src/a.js" });
  const guard = () => session.hook("PreToolUse", onFile(repo, "src/b.js"));
  expect([await guard(), await guard()]).toEqual([expect.stringContaining("here is its outline"), ""]);

  const { injected, outlines } = await usageOf(repo);
  expect(injected.rows).toMatchObject([
    { reason: "brief", subject: "startup", count: 1, characters: brief.length },
    { reason: "note", subject: "src/cart.js", count: 1, characters: note.length },
  ]);
  expect(outlines.rows).toMatchObject([
    { via: "guard", path: "src/b.js", count: 1, sourceCharacters: LARGE.length, readWhole: 1 },
    {
      via: "read",
      path: "src/a.js",
      count: 1,
      sourceCharacters: LARGE.length,
      characters: outline.length,
      readWhole: 0,
    },
  ]);
  await read({ file: "src/a.js", full: true });
  expect((await usageOf(repo)).outlines.total.readWhole).toBe(2);
  expect((await text(repo, "usage show")).split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("a compaction's own call counts, and so do both a copied repository and a namesake, each reply once", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(repo).user("Go").reply("a", used("shared"));
  const compaction = session.line({
    type: "assistant",
    isSidechain: true,
    message: { content: [], ...used("compaction") },
  });
  box.write(
    relative(box.path, session.file.replace(/\.jsonl$/, "/subagents/agent-acompact-1.jsonl")),
    compaction,
  );
  expect((await usageOf(repo)).agents.total.count).toBe(2);
  cpSync(repo.path, box.at("copy").path, { recursive: true });
  for (const [index, folder] of [repo, box.at("copy"), await project(box, "other/shop")].entries()) {
    await data(folder, "projects");
    new Conversation(folder).user("Go").reply("b", used(`own ${index}`));
  }
  const { total, byProject } = (await usageOf(box)).agents;
  expect([total.count, byProject.length]).toEqual([5, 3]);
});
