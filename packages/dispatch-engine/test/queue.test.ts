import { briefIn, Clock, data, failure, text } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { create, perform, read, runTasks, shown, taskText, traces, workshop, write } from "./helpers.ts";

const HOUR_MS = 3_600_000;

test("tasks run by priority and then in order, and a cancelled one only after a retry", async () => {
  await using shop = await workshop();
  const { repo, model } = shop;
  const ids = [];
  for (const [priority, title = priority] of [
    ["low"],
    ["medium", "first"],
    ["medium", "second"],
    ["high"],
    ["critical"],
  ])
    ids.push(await create(repo, title, { priority }));
  await data(repo, "dispatch cancel", { id: ids[4].slice(0, 6) });
  expect((await data(repo, "dispatch list")).map(({ title, status }) => `${title} ${status}`)).toEqual([
    ...["high", "first", "second", "low"].map((it) => `${it} pending`),
    "critical cancelled",
  ]);
  expect(await briefIn(repo)).toContain("4 tasks queued");
  expect((await runTasks(repo, { all: true, concurrency: 1 })).text).toContain(
    "4 of 4 tasks completed, for $0.0012.",
  );
  expect(model.requests.map(taskText)).toEqual(["high", "first", "second", "low"]);
  expect((await failure(repo, "dispatch cancel", { id: ids[0] })).text).toContain("completed already");
  const late = { id: ids[0], was: { status: "cancelled" } };
  expect((await failure(repo, "dispatch retry", late)).code).toBe("CHANGED_MEANWHILE");
  await data(repo, "dispatch retry", { id: ids[4] });
  await runTasks(repo);
  expect(await data(repo, "dispatch list", { status: "completed" })).toHaveLength(5);
  expect(await data(repo, "dispatch run", { all: true })).toEqual([]);
});

test("bad input is refused by name, and queues nothing", async () => {
  await using shop = await workshop();
  const { repo } = shop;
  repo.write("latin.txt", Buffer.from("caf\xe9", "latin1"));
  for (const [input, problem] of [
    [{ agent: "nobody" }, "no agent called nobody"],
    [{ data: "{a:" }, "The data is not valid at line 1"],
    [{ body: "x".repeat(100_001) }, "over 100000 characters"],
    [{ bodyFile: "absent.txt" }, "There is no file absent.txt"],
    [{ bodyFile: "latin.txt" }, "not text in UTF-8"],
    [{ protocol: "abc" }, "No protocol"],
    [{ check: "DB_PASSWORD=swordfish npm test" }, "The check seems to hold a secret"],
  ])
    expect((await failure(repo, "dispatch create", { title: "Task", ...input })).text).toContain(problem);
  expect((await failure(repo, "dispatch create", { title: " " })).code).toBe("USAGE");
  expect((await failure(repo, "dispatch show", { id: "%" })).text).toContain("No task has the id %");
  expect(await data(repo, "dispatch list")).toEqual([]);
  repo.write("data.json", '// Rows\r\n[{"id": 12345678901234567890,},]');
  expect((await shown(repo, await create(repo, "Task", { dataFile: "data.json" }))).data).toBe(
    '[{"id":12345678901234567890}]',
  );
  repo.write("body.txt", Buffer.from("\ufeffcafé\r\nnext\r\n", "utf16le"));
  expect((await shown(repo, await create(repo, "Task", { bodyFile: "body.txt" }))).body).toBe("café\nnext");
});

test("no more tasks run at once than the limit allows", async () => {
  let [open, most] = [0, 0];
  const full = Promise.withResolvers();
  await using shop = await workshop({
    async otherwise() {
      most = Math.max(most, ++open);
      if (open === 3) setTimeout(full.resolve, 500);
      await full.promise;
      open--;
      return "Done.";
    },
  });
  for (let n = 0; n < 5; n++) await create(shop.repo);
  expect((await runTasks(shop.repo, { all: true, concurrency: 3 })).failed).toBe(false);
  expect(most).toBe(3);
});

test("an outside claim lapses, only its holder can complete it, and the third lapse fails the task", async () => {
  using clock = new Clock();
  await using shop = await workshop();
  const { repo } = shop;
  const id = await create(repo);
  const first = (await data(repo, "dispatch take")).claim;
  expect(await data(repo, "dispatch take")).toBeNull();
  clock.advance(11 * HOUR_MS);
  const second = (await data(repo, "dispatch take", { id })).claim;
  for (const stale of [first, id])
    expect((await failure(repo, "dispatch complete", { claim: stale, result: "Late" })).text).toContain(
      "no claim that stands",
    );
  expect(
    Date.parse((await data(repo, "dispatch renew", { claim: second, minutes: 600 })).leaseUntil),
  ).toBeGreaterThan(Date.now() + 500 * 60_000);
  clock.advance(11 * HOUR_MS);
  await data(repo, "dispatch take");
  clock.advance(11 * HOUR_MS);
  expect(await shown(repo, id)).toMatchObject({ status: "failed", run: { reason: "Its lease lapsed." } });
  await data(repo, "dispatch retry", { id });
  await data(repo, "dispatch take");
  clock.advance(11 * HOUR_MS);
  expect((await shown(repo, id)).status).toBe("pending");
});

test("with no key, a bad key or no API, the error is clear and every task stays queued", async () => {
  await using shop = await workshop({ otherwise: { status: 401, error: "authentication_error" } });
  const { repo, model } = shop;
  const id = await create(repo);
  const keyless = await failure(repo.with({ ANTHROPIC_API_KEY: "" }), "dispatch run", { id });
  expect(keyless.text).toContain("ANTHROPIC_API_KEY is not set");
  expect(await shown(repo, id)).toMatchObject({ status: "pending", run: null });
  await create(repo);
  const rejected = await runTasks(repo, { all: true, concurrency: 1 });
  expect([rejected.failed, model.requests.length]).toEqual([true, 1]);
  expect(rejected.notices).toMatch(/stays queued.*needs a valid key/);
  await model[Symbol.asyncDispose]();
  expect((await runTasks(repo)).text).toMatch(/could not be reached[\s\S]*still queued/);
  expect([(await data(repo, "dispatch list")).map(({ status }) => status), traces(repo)]).toEqual([
    ["pending", "pending"],
    [],
  ]);
});

test("an account without credit fails no task", async () => {
  await using shop = await workshop({ otherwise: { status: 402, error: "billing_error" } });
  expect(await perform(shop.repo)).toMatchObject({
    failed: true,
    status: "pending",
    run: { outcome: "postponed" },
  });
});

test("a model that keeps failing does not fail the whole queue", async () => {
  await using shop = await workshop({ otherwise: { status: 400, error: "invalid_request_error" } });
  for (let n = 0; n < 4; n++) await create(shop.repo);
  await runTasks(shop.repo, { all: true, concurrency: 1 });
  expect((await data(shop.repo, "dispatch list")).map(({ status }) => status)).toEqual([
    "pending",
    "failed",
    "failed",
    "failed",
  ]);
});

test("a forgotten note leaves no byte in a transcript", async () => {
  const words = "The zebra ledger closes on the ninth of every month";
  await using shop = await workshop({
    script: [{ tool: "recall", input: { query: "ledger" } }, `I found this: ${words}`],
  });
  const { repo } = shop;
  const note = await data(repo, "remember", { text: words, pin: true });
  const { id } = await perform(repo);
  const { transcript } = await shown(repo, id, { transcript: true });
  expect(transcript.filter(({ text }) => text.includes("zebra")).map(({ kind }) => kind)).toEqual([
    "brief",
    "result",
    "text",
  ]);
  await data(repo, "forget", { id: note.id }, { yes: true });
  expect(Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toContain("zebra");
});

test("a task starts from the branch that it was queued on, wherever the runner is", async () => {
  await using shop = await workshop({
    agents: { reader: {} },
    script: [write("a.txt"), "Done.", read("feature.txt")],
  });
  const { repo } = shop;
  repo.git("switch", "--create", "feature");
  const tip = repo.commit("Begin", { "feature.txt": "begun" });
  const [id] = [
    await create(repo, "Write", { check: "test -f feature.txt" }),
    await create(repo, "Read", { agent: "reader" }),
  ];
  await data(repo, "focus", { text: "The feature's focus" });
  repo.git("switch", "main");
  await data(repo, "focus", { text: "Main's focus" });
  expect(await text(repo, "dispatch run", { dryRun: true })).toContain(
    `from ${tip.slice(0, 7)} on branch feature`,
  );
  expect((await runTasks(repo, { all: true, concurrency: 1 })).failed).toBe(false);
  expect(shop.results()).toEqual(["begun"]);
  expect(JSON.stringify(shop.model.requests[0]).match(/\w+'s focus/g)).toEqual(["feature's focus"]);
  expect((await failure(repo, "dispatch apply", { id })).text).toContain(
    "queued on branch feature, and this is branch main",
  );
});
