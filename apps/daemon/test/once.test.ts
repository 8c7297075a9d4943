// A single pass, as `daemon run --once` makes it.
import { existsSync, statSync } from "node:fs";
import { Clock, data, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  automated,
  automation,
  causes,
  command,
  listener,
  log,
  onEvent,
  operations,
  outcomesOf,
  pass,
  runsOf,
  statusOf,
} from "./helpers.ts";

const DAY = 86_400_000;
const HOSTILE = `$(touch ../a); \`touch ../b\` ' " {{type}} <!channel> & \\n`;
const deploy = onEvent("deploy");

test("a webhook gets the event as JSON, is tried again after a passing failure only, and its address stays secret", async () => {
  using box = new Sandbox();
  await using flaky = await listener([503, 429]);
  await using wrong = await listener([404]);
  await using silent = await listener(["hang"]);
  const hook = (id: string, action: object, more = {}) =>
    automation(id, deploy, { type: "call_webhook", ...action }, more);
  const repo = await automated(box, [
    hook("flaky", { url_env: "HOOK_URL", headers_env: { "X-Key": "HOOK_KEY" } }),
    hook("wrong", { url: `${wrong.url}/hook` }),
    hook("silent", { url: silent.url }, { timeout_seconds: 2 }),
    hook("unset", { url_env: "NO_SUCH_URL" }),
  ]);
  await log(repo, "deploy", HOSTILE);
  const passed = await pass(box.with({ HOOK_URL: `${flaky.url}/hush-hush`, HOOK_KEY: "open-sesame" }));
  const outcomes = await Promise.all(["flaky", "wrong", "silent", "unset"].map((id) => outcomesOf(repo, id)));
  expect([passed.failed, outcomes.flat()]).toEqual([true, ["ok", "failed", "timed_out", "failed"]]);
  const sent = {
    path: "/hush-hush",
    body: { automation_id: "flaky", project: "shop", event: { type: "deploy", message: HOSTILE } },
  };
  const headers = {
    "x-key": "open-sesame",
    "content-type": "application/json",
    "idempotency-key": flaky.requests[0].headers["idempotency-key"],
  };
  expect(flaky.requests).toMatchObject(Array(3).fill({ ...sent, headers }));
  expect([wrong.requests.length, (await runsOf(repo, "unset"))[0].output]).toEqual([
    1,
    expect.stringContaining("NO_SUCH_URL is not set"),
  ]);
  expect(Object.values(box.snapshot()).join() + passed.text).not.toMatch(/hush-hush|open-sesame/);
});

test("one that hangs is stopped with all that it started, and holds no other up; a server that one leaves lives on", async () => {
  using box = new Sandbox();
  const nap = `sleep 8${process.pid}`;
  const repo = await automated(box, [
    automation("hang", deploy, command(`${nap} & echo begun; ${nap}`), { timeout_seconds: 2 }),
    automation("block", deploy, command("until test -f ../served; do sleep 0.1; done")),
    automation("serve", deploy, command("(sleep 3; echo still here; echo yes > ../served) &")),
  ]);
  await log(repo, "deploy", "Go");
  await pass(box);
  const outcomes = await Promise.all(["hang", "block", "serve"].map((id) => outcomesOf(repo, id)));
  expect(outcomes.flat()).toEqual(["timed_out", "ok", "ok"]);
  expect(await statusOf(repo)).toContain("hang: timed out just now. begun | It was stopped after 2 s.");
  expect(repo.run("ps", ["-eo", "args"]).stdout).not.toContain(nap);
});

test("a TCP service is probed by a single pass too, and only its own automations fire", async () => {
  using box = new Sandbox();
  await using db = await listener();
  await using cache = await listener();
  const repo = await automated(box, {
    services: {
      db: { url: `tcp://127.0.0.1:${db.port}` },
      cache: { url: `127.0.0.1:${cache.port}` },
      worker: { type: "process", command: "touch ran" },
      far: { url_env: "FAR_URL" },
    },
    automations: ["db", "cache"]
      .map((service) => automation(service, { type: "service_down", service }))
      .concat(automation("back", { type: "service_up" })),
  });
  const afterPass = async () => {
    await pass(box);
    return (await Promise.all(["db", "cache", "back"].map((id) => causes(repo, id)))).flat();
  };
  expect(await afterPass()).toEqual([]);
  await db[Symbol.asyncDispose]();
  expect([await afterPass(), await afterPass()]).toEqual([[], ["db is down: ECONNREFUSED"]]);
  await db.reopen();
  expect(await afterPass()).toEqual(["db is down: ECONNREFUSED", "db is up again"]);
  expect(await text(repo, "automation services")).toMatch(
    /^db: was up.*no daemon is running\.\ncache: was up.*\nfar: unknown.*FAR_URL is not set[^\n]*$/,
  );
});

test("files that changed in a pause, or that git has begun to ignore, do not fire; broken git stops no schedule", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [
    automation("files", { type: "file_change", pattern: "*.log" }),
    automation("daily", { type: "schedule", cron: "@daily" }),
  ]);
  repo.write("a.log", "1");
  await pass(box);
  await data(repo, "pause");
  repo.write("private.log", "1");
  await data(repo, "resume");
  repo.write(".gitignore", "a.log\n");
  repo.write("a.log", "22");
  await pass(box);
  expect((await runsOf(repo, "files")).map(({ event }) => [event.files, event.branch])).toEqual([
    [["a.log"], "main"],
  ]);
  repo.write(".git/index", "broken");
  using _ = new Clock().advance(2 * DAY);
  expect([(await pass(box)).text, await outcomesOf(repo, "daily")]).toEqual([
    expect.stringContaining("git ls-files failed"),
    ["ok"],
  ]);
});

test("a time that came during a pause is not made up for", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("daily", { type: "schedule", cron: "@daily" })]);
  using clock = new Clock();
  for (const name of ["automation list", "pause"]) await data(repo, name);
  clock.advance(2 * DAY);
  await data(repo, "resume");
  expect([(await pass(box)).failed, await outcomesOf(repo, "daily")]).toEqual([false, []]);
});

test("a visit to a branch without the config repeats nothing", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("note", onEvent("deploy"))]);
  await log(repo, "deploy", "one");
  await pass(box);
  repo.git("switch", "--orphan", "bare");
  await pass(box);
  repo.git("switch", "main");
  await pass(box);
  expect(await causes(repo, "note")).toEqual(["one"]);
});

test("its log is bounded", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("note", deploy)]);
  const file = box.home.write(".local/share/lorepin/daemon/log", "x".repeat(2 ** 20 + 1));
  await log(repo, "deploy", "Go");
  await pass(box);
  expect([statSync(file).size < 1000, existsSync(`${file}.old`)]).toEqual([true, true]);
});

test("an installed daemon inherits DO_NOT_TRACK", async () => {
  using box = new Sandbox();
  expect(await text(box.with({ DO_NOT_TRACK: "1" }), operations.install, { dryRun: true })).toContain(
    "DO_NOT_TRACK",
  );
});
