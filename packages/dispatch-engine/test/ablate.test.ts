import { data, failure, run, text } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { taskText, traces, workshop, write } from "./helpers.ts";

const TASKS = `[
  {"title": "Refactor the cart", "check": "test -f done.txt"}, // Only passes with the protocol.
  {"title": "Review the prices", "data": {"id": 12345678901234567890}},
]`;

const hasProtocol = (request) => JSON.stringify(request.system).includes("Follow this protocol");
const isCached = (request) => JSON.stringify(request).includes("cache_control");

/** With the protocol this model does the work, and says less. */
function model(request) {
  const isReview = taskText(request).includes("Review");
  const output_tokens = hasProtocol(request) ? 100 : isReview ? 1100 : 2100;
  const usage = {
    output_tokens,
    ...(isCached(request) ? { input_tokens: 0, cache_read_input_tokens: 1000 } : { input_tokens: 1000 }),
  };
  return hasProtocol(request) && !isReview && request.messages.length === 1
    ? { ...write("done.txt"), usage }
    : { text: "Done.", usage };
}

async function ablate(repo, input = {}) {
  const { data: findings, failed } = await run(repo, "ablate", { file: "tasks.json", ...input });
  return { ...findings, failed };
}

test("each optimisation is run alone and together, compared with the baseline, and nothing else changes", async () => {
  await using shop = await workshop({ files: { "tasks.json": TASKS }, otherwise: model });
  const { repo, box } = shop;
  await data(repo, "protocol register", {
    text: "Leave a file called done.txt when the work is done. ".repeat(200),
  });
  expect(await ablate(repo, { dryRun: true })).toMatchObject({ left: 12, spentUsd: 0 });
  const found = await ablate(repo);
  const of = Object.fromEntries(found.conditions.map((it) => [it.condition, it]));
  expect(
    found.conditions.map(
      ({ condition, trials, active, passed, checked }) =>
        `${condition} ${trials} ${active} ${passed}/${checked}`,
    ),
  ).toEqual([
    "baseline 2 0 0/1",
    "cache 2 2 0/1",
    "format 2 2 0/1",
    "clarity 2 0 0/1",
    "protocols 2 2 1/1",
    "all 2 2 1/1",
  ]);
  expect(of.baseline.values.tokensOut).toMatchObject({
    mean: 1600,
    sd: expect.closeTo(707.1, 1),
    min: 1100,
    max: 2100,
  });
  expect(of.cache.changes.costUsd.mean).toBeCloseTo(-0.0019, 6);
  // It saves $0.017 on one task and $0.010 on the other.
  expect(found.breakEven).toMatchObject({
    savingUsd: { mean: expect.closeTo(0.0135, 6) },
    tasks: Math.ceil(found.breakEven.writingUsd / 0.0135),
  });
  expect(found.breakEven.tasks).toBeGreaterThan(1);

  const firsts = shop.model.requests.filter(({ messages }) => messages.length === 1);
  expect(new Set(firsts.map(({ system }) => system[0].text)).size).toBe(6);
  expect(firsts.filter((it) => taskText(it).includes("12345678901234567890"))).toHaveLength(6);
  expect([
    repo.git("status", "--short"),
    traces(repo),
    await data(repo, "dispatch list"),
    (await data(repo, "protocol list"))[0].uses,
  ]).toEqual(["", [], [], 0]);
  expect(Object.keys(box.home.snapshot()).filter((path) => path.includes("config"))).toEqual([]);

  const table = await text(repo, "ablate", { file: "tasks.json" });
  expect(table).toMatch(/^protocols +2 +\+500 ± 707 \(\+50%\) .* -\$0.01[34] ± \$0.0049 \(-75%\)/m);
  expect(table).toMatch(/^Refactor the cart +0\/1 +0\/1 +0\/1 +0\/1 +1\/1 +1\/1$/m);
  expect(table).toMatch(/clarity had no effect[\s\S]*The protocols break even after \d+ tasks/);
});

test("it stops at its budget or an outage, and goes on from there on the same commit", async () => {
  await using shop = await workshop({
    agents: { default: { max_tokens: 1000, tools: [] } },
    files: { "tasks.json": '{"tasks": [{"title": "Say it", "check": "test ! -f later.txt"}]}' },
    otherwise: { text: "Done.", usage: { input_tokens: 0, output_tokens: 1000 } },
  });
  const { repo } = shop;
  const first = await ablate(repo, { budget: 0.035 });
  expect(first).toMatchObject({
    failed: true,
    left: 3,
    stopped: expect.stringContaining("The budget of $0.035 covers no more."),
    spentUsd: expect.closeTo(0.03, 6),
  });
  repo.commit("Later", { "later.txt": "" });
  const outage = await ablate(repo.with({ ANTHROPIC_BASE_URL: `${shop.model.url}/nowhere` }));
  expect(outage).toMatchObject({ failed: true, left: 3 });
  const rest = await ablate(repo, { repeat: 2 });
  expect([rest.failed, rest.left, shop.model.requests.length]).toEqual([false, 0, 12]);
  expect(rest.trials.every(({ passed }) => passed)).toBe(true);
  const again = await ablate(repo, { reset: true, condition: ["cache"] });
  expect(again.trials.map(({ condition, passed }) => [condition, passed])).toEqual([
    ["baseline", false],
    ["cache", false],
  ]);
});

test("a trial that the model fails is a result, and is not paid for again", async () => {
  await using shop = await workshop({
    files: { "tasks.json": '[{"title": "Say it"}]' },
    otherwise: { text: "Wait", stop: "pause_turn" },
  });
  const { left, trials } = await ablate(shop.repo, { condition: ["cache"] });
  expect([left, trials.map(({ outcome }) => outcome)]).toEqual([0, ["model_failed", "model_failed"]]);
});

test.each([
  ["[]", "does not hold from 1 to 200 tasks"],
  ['[{"title": "A"},\n{"title": "B", "chek": "true"}]', 'wrong task at line 2 (Unrecognized key: "chek")'],
  ['[{"title": "A"', "is not valid at line 1"],
])("the task file %s is refused", async (content, problem) => {
  await using shop = await workshop({ files: { "tasks.json": content } });
  expect((await failure(shop.repo, "ablate", { file: "tasks.json" })).text).toContain(problem);
});
