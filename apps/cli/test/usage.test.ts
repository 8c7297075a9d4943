import { cpSync, renameSync } from "node:fs";
import { relative } from "node:path";
import { CLI, ClaudeSession, LARGE, onFile, Sandbox } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { listener, pass } from "./automation-helpers.ts";
import { perform, workshop } from "./dispatch-helpers.ts";
import { cue, json, project, remember, shop } from "./helpers.ts";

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

test("a reply counts once, with its last count, however many blocks and forks repeat it; subagents count too", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = new ClaudeSession(repo)
    .user("Go")
    .reply("First block", used("msg_1", { output_tokens: 3 }));
  expect(json(repo, "usage").agents.total).toMatchObject({ count: 1, outputTokens: 3 });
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
  new ClaudeSession(repo)
    .user("Go")
    .reply("First block", used("msg_1"))
    .reply("The fork's own", used("msg_2"));
  box.write(
    relative(box.path, session.file.replace(/\.jsonl$/, "/subagents/agent-a.jsonl")),
    session.line({ type: "assistant", isSidechain: true, message: { content: [], ...used("msg_3") } }),
  );
  const { total, byModel, byDay } = json(repo, "usage").agents;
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
  expect(json(repo, "usage").agents.total).toEqual(total);
});

test("Codex's counts are taken once, though they are said twice and a fork replays them later", () => {
  using box = new Sandbox();
  const repo = project(box);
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
  const { total, byDay, byModel } = json(repo, "usage").agents;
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

test("an unknown model's cost is unknown and not zero, until the user gives it a price; a repository cannot", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = new ClaudeSession(repo).user("Go").reply("a", used("a", {}, "=new.model"));
  expect(repo.lorepin("usage")).toMatch(/=new.model .* unknown\n/);
  session.reply(
    "b",
    used("b", { cache_creation: { ephemeral_1h_input_tokens: 1000 } }, "claude-opus-4-5-20251101"),
  );
  const prices = { "=new.model": { input: 10, output: 100 } };
  repo.write(".lorepin/config.json", JSON.stringify({ prices }));
  expect(json(repo, "usage").agents.total).toMatchObject({
    estimatedCostUsd: null,
    unpriced: 1,
    pricedUsd: 0.024,
  });
  expect(repo.lorepin("usage")).toMatch(/All .* over \$0.024\n[\s\S]*Estimated: costs by the prices of 20/);
  const [head, ...rows] = repo
    .lorepin("usage", "--csv")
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
  expect(json(repo, "usage").agents.total.estimatedCostUsd).toBe(0.0505);
  expect(json(repo, "usage", "prices")).toContainEqual({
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
    expect(repo.cli("usage").stderr).toContain("has a wrong prices.m at line 2");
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
  expect((await perform(repo, ["--type", "analysis"])).run.costUsd).toBeCloseTo(0.005);
  await perform(repo, ["--type", "refactor"]);
  const other = project(box, "other");
  renameSync(repo.path, box.at("moved").path);
  const { total, byTask, byDay } = json(box.at("moved"), "usage").own;
  expect(total).toMatchObject({ count: 2, failed: 1, cacheHitRate: 0.75, estimatedCostUsd: 0.005 });
  expect(total.meanLatencyMs).toBeGreaterThan(0);
  expect(byTask.map(({ task, estimatedCostUsd }) => [task, estimatedCostUsd])).toEqual([
    ["dispatch: analysis", 0.005],
    ["dispatch: refactor", 0],
  ]);
  expect(byDay).toMatchObject([{ day: new Date().toISOString().slice(0, 10), count: 2 }]);
  expect(json(other, "usage").own.total.count).toBe(0);
  expect(json(other, "usage", "--all").own.total).toEqual(total);
  expect(json(box, "usage")).toMatchObject({ project: null, own: { total } });
});

test("days are local and bounded; a pause and a forgotten conversation leave no count; a broken project is named", () => {
  using box = new Sandbox();
  const [repo, broken] = [project(box), project(box, "broken")];
  new ClaudeSession(repo, { daysAgo: 40 }).user("Long ago").reply("a", used("old"));
  const session = new ClaudeSession(repo).user("Now").reply("b", used("new"));
  const count = (...args) => json(repo, "usage", ...args).agents.total.count;
  expect([count(), count("--days", "41"), count("--days", "40")]).toEqual([1, 2, 1]);
  const dayIn = (TZ) => json(repo.with({ TZ }), "usage", "--days", "1").agents.byDay[0].day;
  expect(dayIn("Pacific/Kiritimati") > dayIn("Pacific/Pago_Pago")).toBe(true);
  repo.lorepin("pause");
  session.reply("c", used("paused"));
  repo.lorepin("resume");
  expect(count()).toBe(1);
  repo.lorepin("forget", session.id, "--yes");
  expect(count()).toBe(0);
  broken.write(".git/lorepin/store.db", "not a database, and long enough to be looked at");
  const { status, stderr, stdout } = repo.cli("usage", "--all", "--days", "50", "--json");
  expect([status, JSON.parse(stdout).agents.total.count]).toEqual([0, 1]);
  expect(stderr).toContain(`${broken.path} was left out`);
});

test("what was injected is told with its reason, and each outline with its source and whether that was read after all", async () => {
  using box = new Sandbox();
  const repo = shop(box, { "src/a.js": LARGE, "src/b.js": LARGE });
  remember(repo, "Whole cents", "--about", "src/cart.js");
  repo.lorepin("todo", "add", "Something");
  const session = new ClaudeSession(repo);
  const [brief, note] = [session.start(), cue(session, onFile(repo, "src/cart.js"))];

  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, "mcp"],
      cwd: repo.path,
      env: repo.env,
    }),
  );
  const read = async (input) => (await client.callTool({ name: "read", arguments: input })).content[0].text;
  const outline = await read({ file: "src/a.js" });
  await read({ file: "src/a.js", symbol: "step3" });
  await read({ file: "src/cart.js" });
  repo.lorepin("read", "src/a.js");
  const guard = () => session.hook("PreToolUse", onFile(repo, "src/b.js")).stdout;
  expect([guard(), guard()]).toEqual([expect.stringContaining("here is its outline"), ""]);

  const { injected, outlines } = json(repo, "usage");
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
  await client.close();
  expect(json(repo, "usage").outlines.total.readWhole).toBe(2);
  expect(
    repo
      .lorepin("usage")
      .split("\n")
      .filter((line) => line.length > 80),
  ).toEqual([]);
});

test("OpenTelemetry gets running totals, and only at an address that the user gave to Lorepin", async () => {
  using box = new Sandbox();
  await using collector = await listener();
  const repo = project(box).with({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_HEADERS: "x-key=abc",
  });
  repo.write(".lorepin/config.json", JSON.stringify({ usage: { otlpEndpoint: collector.url } }));
  for (const daysAgo of [100, 0])
    new ClaudeSession(repo, { daysAgo }).user("Private words").reply("a", used(`m${daysAgo}`));
  await pass(repo);
  expect((await repo.start("usage", "otel")).status).toBe(2);
  expect(collector.requests).toEqual([]);

  expect((await repo.start("usage", "otel", collector.url)).stdout).toContain("Sent");
  repo.lorepin("config", "set", "usage.otlpEndpoint", `${collector.url}/v1/metrics`);
  await pass(repo);
  expect(collector.requests.map(({ path, headers }) => [path, headers["x-key"]])).toEqual(
    Array(2).fill(["/v1/metrics", "abc"]),
  );
  const [first, second] = collector.requests.map(({ body }) => {
    const { sum } = body.resourceMetrics[0].scopeMetrics[0].metrics.find(
      ({ name }) => name === "lorepin.agents.tokens",
    );
    return {
      ...sum,
      dataPoints: sum.dataPoints.map((it) => [
        it.attributes.at(-1).value.stringValue,
        it.asDouble,
        it.startTimeUnixNano,
      ]),
    };
  });
  expect(first).toMatchObject({ aggregationTemporality: 2, isMonotonic: false });
  expect(first.dataPoints[0].slice(0, 2)).toEqual(["input", 2000]);
  expect(second).toEqual(first);
  expect(JSON.stringify(collector.requests)).not.toMatch(/Private|lorepin-\w{6}\//);
  collector.usual = 400;
  expect(await repo.start("usage", "otel")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("did not take"),
  });
});

test("a compaction's own call counts, and so do both a copied repository and a namesake, each reply once", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = new ClaudeSession(repo).user("Go").reply("a", used("shared"));
  const compaction = session.line({
    type: "assistant",
    isSidechain: true,
    message: { content: [], ...used("compaction") },
  });
  box.write(
    relative(box.path, session.file.replace(/\.jsonl$/, "/subagents/agent-acompact-1.jsonl")),
    compaction,
  );
  expect(json(repo, "usage").agents.total.count).toBe(2);
  cpSync(repo.path, box.at("copy").path, { recursive: true });
  for (const [index, folder] of [repo, box.at("copy"), project(box, "other/shop")].entries()) {
    folder.lorepin("projects");
    new ClaudeSession(folder).user("Go").reply("b", used(`own ${index}`));
  }
  const { total, byProject } = json(box, "usage").agents;
  expect([total.count, byProject.length]).toEqual([5, 3]);
});
