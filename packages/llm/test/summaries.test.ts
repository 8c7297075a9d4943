// How the commands use a model: consent, the ledger, the budget and failures.
import { DatabaseSync } from "node:sqlite";
import { Clock, data, project, run, work } from "@lorepin/feature-testkit";
import {
  type Folder,
  GOAL,
  Sandbox,
  SECRETS,
  SPEND_CAP,
  type Step,
  startScriptedModel,
} from "@lorepin/testkit";
import { expect, test, vi } from "vitest";

const NARRATIVE = {
  summary: "The total is rounded now.",
  decisions: ["Keep money in cents"],
  openQuestions: ["Do halves go up?"],
  nextSteps: ["Round the tax", "Ask about halves"],
};
const ANSWER = JSON.stringify(NARRATIVE);

/** A project with one conversation behind it, whose environment has a key and the scripted model's address. */
async function setUp(script: Step[]) {
  const box = new Sandbox();
  const model = await startScriptedModel(script);
  const repo = (await project(box)).with({ ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  const session = await (await work(repo)).end();
  const ledger = () => {
    using db = new DatabaseSync(box.home.at(".local/share/lorepin/user.db").path);
    return db.prepare("SELECT * FROM model_calls").all();
  };
  const dispose = () => model[Symbol.asyncDispose]().then(() => box[Symbol.dispose]());
  return { box, repo, session, requests: model.requests, ledger, [Symbol.asyncDispose]: dispose };
}

/** What an operation prints, on one line. It must neither fail nor warn. */
async function told(folder: Folder, name = "status", input = {}) {
  const { failed, warnings, shown, text } = await run(folder, name, input);
  expect([failed, warnings]).toEqual([false, []]);
  return `${shown}${text}`.replace(/\s+/g, " ");
}

test("a key in the environment is not consent, and neither is a project's config", async () => {
  await using world = await setUp([]);
  world.repo.write(".lorepin/config.json", '{ "llm": { "provider": "anthropic" } }');
  for (const command of ["status", "handoff", "goodbye", "brief", "sync", "doctor"])
    await told(world.repo, command);
  expect(world.requests).toEqual([]);
  expect(await told(world.repo, "doctor")).toMatch(/llm.provider in .* is the user's to set/);
});

test("--ai adds a signed narrative beside the facts, through structured output, and it is on the ledger", async () => {
  await using world = await setUp([ANSWER, ANSWER, ANSWER, ANSWER]);
  const { repo, requests } = world;
  const { text, value } = SECRETS["a GitHub token"];
  repo.git("commit", "--allow-empty", "-m", `Use ${text}`);
  expect(await told(repo, "status", { ai: true })).toMatch(
    /^shop main [^─]*─+ Focus [^─]*1 modified[^─]* Summary The total is rounded now. Written by claude-haiku-5-5 Decided - Keep money in cents Questions - Do halves go up\?$/,
  );
  expect(requests[0]).toMatchObject({
    model: "claude-haiku-5-5",
    output_config: { format: { type: "json_schema", schema: { required: Object.keys(NARRATIVE) } } },
  });
  expect(requests[0].messages[0].content).toMatch(/Use \[redacted\].*Round the cart total/s);

  expect(await told(repo, "handoff", { ai: true })).toMatch(
    /Goal: .*src\/cart.js.*A model's summary of that work: “The total is rounded now.”/,
  );
  expect(await told(repo, "handoff", { ai: true, transcript: world.session.file })).toContain(
    "Do halves go up?",
  );
  await data(repo, "todo add", { text: "round tax" });
  await told(repo, "goodbye", { ai: true });
  expect(await data(repo, "sessions", { id: "last" })).toMatchObject({
    narrative: NARRATIVE,
    happened: { files: ["src/cart.js"] },
    suggestedTodos: [{ text: "Ask about halves" }],
  });
  expect(JSON.stringify(requests)).not.toContain(value);
  const row = {
    provider: "anthropic",
    model: "claude-haiku-5-5",
    outcome: "ok",
    input_tokens: 100,
    output_tokens: 10,
    project: repo.path,
  };
  expect(world.ledger()).toMatchObject(
    ["status", "handoff", "handoff", "goodbye"].map((task) => ({ ...row, task })),
  );
});

test("a configured provider needs no flag, is asked again only when the facts change, and not during a pause", async () => {
  await using world = await setUp([ANSWER, ANSWER]);
  const { repo, requests } = world;
  await data(repo, "config set", { key: "llm.provider", value: "anthropic" });
  await data(repo, "config set", { key: "llm.model", value: "sonnet" });
  for (const _twice of [1, 2]) expect(await told(repo)).toContain("Written by claude-sonnet-5-6");
  expect(requests).toHaveLength(1);
  await data(repo, "focus", { text: "Tax" });
  expect(await told(repo, "status", { ai: false })).not.toContain("Summary");
  await data(repo, "pause");
  expect(await told(repo)).toContain("Nothing is sent to a model during a pause");
  expect(await told(repo, "handoff", { ai: true, transcript: world.session.file })).toContain(
    "during a pause",
  );
  await data(repo, "resume");
  await told(repo, "handoff", { transcript: world.session.file });
  await told(repo);
  expect(requests).toHaveLength(2);
});

const thrice = (step: Step) => [step, step, step];

test.each([
  ["rate_limited", thrice({ status: 429, error: "rate_limit_error" }), "rate limit was reached (429", 0],
  ["overloaded", thrice({ status: 529, error: "overloaded_error" }), "is overloaded (529", 0],
  ["unauthorized", [{ status: 401, error: "authentication_error" }], "needs a valid key (401", 0],
  ["refused", [{ text: "", stop: "refusal" }], "refused to answer", 110],
  ["truncated", [{ text: ANSWER.slice(0, 40), stop: "max_tokens" }], "reply was cut off", 110],
  ["malformed", ['{"summary":1}'], "not in the form asked for", 110],
])("%s: the plain version is shown, with the reason", async (outcome, script, reason, counted) => {
  await using world = await setUp([...script, ...script, ...script]);
  for (const command of ["status", "handoff", "goodbye"]) {
    const text = await told(world.repo, command, { ai: true });
    expect(text).toContain(reason);
    expect(text).toContain(GOAL);
  }
  expect(world.requests).toHaveLength(3 * script.length);
  expect(world.ledger()).toMatchObject(thrice({ outcome, counted }));
  expect(await data(world.repo, "sessions")).toMatchObject([
    { narrative: null, modelFailure: expect.stringContaining(reason) },
  ]);
});

test("a passing 429 is retried, and a missing key is named", async () => {
  await using world = await setUp([{ status: 429, error: "rate_limit_error" }, ANSWER]);
  expect(await told(world.repo.with({ ANTHROPIC_API_KEY: "" }), "status", { ai: true })).toContain(
    "ANTHROPIC_API_KEY is not set",
  );
  expect(await told(world.repo, "status", { ai: true })).toContain(NARRATIVE.summary);
});

test("the daily budget holds across projects and for calls made at once", async () => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await using world = await setUp([() => held.then(() => ANSWER)]);
  const { box, repo, requests } = world;
  await data(box, "config set", { key: "llm.dailyTokens", value: "6000" });
  const first = told(repo, "status", { ai: true });
  await vi.waitFor(() => expect(requests).toHaveLength(1), 60_000);
  const other = (await project(box, "other")).with(repo.env);
  expect(await told(other, "status", { ai: true })).toMatch(
    /Recap.*daily budget of 6000 tokens does not cover this call/,
  );
  release();
  expect(await first).toContain(NARRATIVE.summary);
  expect(requests).toHaveLength(1);
  expect(await told(box, "doctor")).toContain("110 of 6000 tokens used today");
});

test("after an overload the status leaves the model alone for a while, unless asked", async () => {
  await using world = await setUp([...thrice({ status: 529, error: "overloaded_error" }), ANSWER]);
  await data(world.repo, "config set", { key: "llm.provider", value: "anthropic" });
  for (const _twice of [1, 2]) expect(await told(world.repo)).toContain("is overloaded");
  expect(world.requests).toHaveLength(3);
  expect(await told(world.repo, "status", { ai: true })).toContain(NARRATIVE.summary);
});

test("a spend cap is named, and tried again by neither the SDK, the status nor a runner", async () => {
  await using world = await setUp(thrice(SPEND_CAP));
  const { repo, requests } = world;
  await data(repo, "config set", { key: "llm.provider", value: "anthropic" });
  expect(await told(repo)).toMatch(/reached its spending limit.*Access resumes.*Raise the limit/);
  using _clock = new Clock().advance(120 * 60_000);
  expect(await told(repo)).toMatch(/reached its spending limit.*not asked again before/);
  expect(requests).toHaveLength(1);

  const create = () => data(repo, "dispatch create", { title: "Do the task" });
  const tasks = [await create(), await create()];
  await run(repo, "dispatch run", { all: true, concurrency: 1 });
  expect(await Promise.all(tasks.map(({ id }) => data(repo, "dispatch show", { id })))).toMatchObject([
    { status: "pending", run: { outcome: "postponed", reason: expect.stringContaining("spending limit") } },
    { status: "pending", run: null },
  ]);
  expect(requests).toHaveLength(2);
});
