// The built Worker in Cloudflare's own runtime, with the settings and the migrations that are deployed.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox, startScriptedModel } from "@lorepin/testkit";
import { parse } from "jsonc-parser";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { expect, test } from "vitest";

const read = (path: string) => readFileSync(join(import.meta.dirname, "..", path), "utf8");
const id = () => randomBytes(16).toString("hex");

async function deploy(vars = {}) {
  const config = parse(read("wrangler.jsonc"));
  const [{ binding, migrations_dir }] = config.d1_databases;
  const runtime = new Miniflare(
    convertV4MiniflareOptions({
      cf: false,
      telemetry: { enabled: false },
      modules: true,
      script: read(config.main),
      compatibilityDate: config.compatibility_date,
      d1Databases: [binding],
      bindings: { ...config.vars, ...vars },
    }),
  );
  const [{ origin }, db] = [await runtime.ready, await runtime.getD1Database(binding)];
  for (const file of readdirSync(join(import.meta.dirname, "..", migrations_dir)))
    for (const statement of read(`${migrations_dir}/${file}`).split("\n\n"))
      await db.prepare(statement).run();
  const post = async (body, type = "application/json") =>
    (
      await fetch(`${origin}/ingest`, {
        method: "POST",
        headers: { "content-type": type },
        body: typeof body === "string" ? body : JSON.stringify(body),
      })
    ).status;
  return {
    origin,
    db,
    post,
    send: (observations, installation = id()) => post({ version: 1, installation, observations }),
    thresholds: async () => (await (await fetch(`${origin}/thresholds`)).json()).taskTypes,
    count: () => db.prepare("SELECT count(*) AS n FROM observations").first("n"),
    runCron: async () => (await runtime.getWorker()).scheduled({ cron: config.triggers.crons[0] }),
    [Symbol.asyncDispose]: () => runtime.dispose(),
  };
}

const run = (more = {}) => ({
  id: id(),
  taskType: "refactor",
  outcome: "done",
  model: "sonnet",
  format: "natural_language",
  turns: 3,
  inputTokens: 10_000,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  protocolTokens: 0,
  latencyMs: 100,
  ...more,
});

const runs = (count, more = {}) => Array.from({ length: count }, () => run(more));

/** With a protocol of 100 tokens, which costs 2,000 to write. */
const saving = (tokens, count = 4, more = {}) => [
  ...runs(count, more),
  ...runs(count, { inputTokens: 10_000 - tokens, protocolTokens: 100, ...more }),
];

test("only counters and known names get in, within a size, and a batch that comes twice counts once", async () => {
  await using collector = await deploy();
  const wrong = [
    { taskType: "my secret" },
    { title: "text" },
    { turns: -1 },
    { turns: 1.5 },
    { inputTokens: 1e12 },
    { inputTokens: "1" },
    { id: "x'); --" },
    { outcome: undefined },
  ];
  for (const more of wrong) expect(await collector.send([run(), run(more)]), JSON.stringify(more)).toBe(422);
  for (const body of [
    "{",
    "null",
    "[".repeat(30_000),
    { version: 2, installation: id(), observations: [run()] },
  ])
    expect(await collector.post(body)).toBe(422);
  expect([
    await collector.send([]),
    await collector.send(runs(101)),
    await collector.send([run()], "host:user"),
  ]).toEqual([422, 422, 422]);
  expect(await collector.post({ version: 1, installation: id(), observations: [run()] }, "text/plain")).toBe(
    415,
  );
  expect(await collector.count()).toBe(0);

  const largest = {
    turns: 1e9,
    inputTokens: 1e9,
    outputTokens: 1e9,
    cacheReadTokens: 1e9,
    cacheWriteTokens: 1e9,
    protocolTokens: 1e9,
    latencyMs: 1e9,
  };
  const batch = JSON.stringify({ version: 1, installation: id(), observations: runs(100, largest) }, null, 2);
  expect([await collector.post(batch), await collector.post(batch), await collector.count()]).toEqual([
    202, 202, 100,
  ]);
  expect(await collector.post(" ".repeat(70_000))).toBe(413);
});

test("the daily limits hold for batches that come at once, and old rows go", async () => {
  await using collector = await deploy({ MAX_PER_DAY: "50", MAX_PER_INSTALLATION_AND_DAY: 20 });
  const atOnce = (count, installation) =>
    Promise.all(Array.from({ length: count }, () => collector.send(runs(10), installation)));
  expect((await atOnce(5, id())).sort()).toEqual([202, 202, 429, 429, 429]);
  expect((await atOnce(5)).sort()).toEqual([202, 202, 202, 429, 429]);
  await collector.db
    .prepare(
      "UPDATE observations SET day = date('now', '-30 days') WHERE id IN (SELECT id FROM observations LIMIT 20)",
    )
    .run();
  await collector.runCron();
  expect(await collector.count()).toBe(30);
});

test("a threshold needs enough runs of enough installations, and no one of them can move it", async () => {
  await using collector = await deploy();
  await collector.send(saving(500, 50));
  await collector.send(saving(500, 1));
  await collector.send(runs(20));
  expect(await collector.thresholds()).toEqual({});
  await collector.send([
    ...saving(500),
    run({ inputTokens: 1e9 }),
    ...runs(30, { outcome: "limit", inputTokens: 1 }),
  ]);
  expect(await collector.thresholds()).toEqual({ refactor: { breakEven: 4, runs: 111, installations: 3 } });

  const loud = id();
  for (let batch = 0; batch < 4; batch++) await collector.send(saving(-1e8, 50), loud);
  for (let sender = 0; sender < 3; sender++)
    await collector.send([
      ...saving(-200, 4, { taskType: "planning" }),
      ...saving(500, 3, { taskType: "analysis" }),
    ]);
  expect(await collector.thresholds()).toEqual({
    refactor: { breakEven: 4, runs: 511, installations: 4 },
    planning: { breakEven: null, runs: 24, installations: 3 },
  });
});

test("from dispatched runs through the Worker to the moment that a protocol is suggested", async () => {
  await using collector = await deploy({ MIN_RUNS: 3 });
  await using model = await startScriptedModel([], ({ system }) => ({
    text: "Done.",
    usage: { input_tokens: JSON.stringify(system).includes("Be brief") ? 9600 : 10_000 },
  }));
  using box = new Sandbox();
  const member = (name) => {
    const repo = box.repo(name).with({
      HOME: box.folder(`${name}-home`).path,
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: model.url,
    });
    repo.lorepin("init", "--no-install", "--no-instructions");
    repo.lorepin("telemetry", "enable", collector.origin);
    return repo;
  };
  const create = (repo) => JSON.parse(repo.lorepin("dispatch", "create", "Refactor the cart", "--json"));
  for (const repo of ["a", "b", "c"].map(member)) {
    repo.lorepin("protocol", "register", "Be brief");
    for (const flag of ["--protocols", "--no-protocols"]) {
      expect((await repo.call("dispatch", "run", create(repo).id, flag)).status).toBe(0);
      await expect
        .poll(() => JSON.parse(repo.lorepin("telemetry", "--json")), { timeout: 60_000 })
        .toMatchObject({ waiting: 0, fetchedAt: expect.any(String) });
    }
  }
  expect(await collector.thresholds()).toEqual({ refactor: { breakEven: 4, runs: 6, installations: 3 } });

  const newcomer = member("d");
  await newcomer.start("daemon", "run", "--once");
  expect([1, 2, 3, 4].map(() => create(newcomer).suggestion)).toEqual([
    null,
    null,
    null,
    expect.stringContaining("By your collector's thresholds"),
  ]);
});
