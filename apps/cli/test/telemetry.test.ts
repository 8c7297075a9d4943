import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { CLI, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { eventually, listener, pass } from "./automation-helpers.ts";
import { perform, workshop } from "./dispatch-helpers.ts";
import { json } from "./helpers.ts";

const NONE = JSON.stringify({ version: 1, taskTypes: {} });
const collecting = async (reply = NONE) => Object.assign(await listener(), { reply });
const posts = ({ requests }) => requests.filter(({ path }) => path.endsWith("/ingest"));

test.each([
  ["by default", {}, {}],
  ["with only an endpoint", { endpoint: true }, {}],
  ["under DO_NOT_TRACK", { endpoint: true, enabled: true }, { DO_NOT_TRACK: "1" }],
])("%s there is no request of any kind, whatever the repository's config says", async (_, own, env) => {
  await using collector = await collecting();
  const telemetry = { enabled: true, endpoint: collector.url };
  await using shop = await workshop({ files: { ".lorepin/config.json": JSON.stringify({ telemetry }) } });
  shop.box.home.write(
    ".config/lorepin/config.json",
    JSON.stringify({ telemetry: { ...own, endpoint: own.endpoint && collector.url } }),
  );
  const repo = shop.repo.with(env);
  expect((await perform(repo)).status).toBe("completed");
  await pass(repo);
  expect(await repo.start("telemetry", "sync")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Sharing is off"),
  });
  const preview = await repo.start("telemetry", "preview");
  expect(preview.stderr).toContain("nothing is sent");
  expect(JSON.parse(preview.stdout).observations).toMatchObject([{ outcome: "done", inputTokens: 100 }]);
  expect(collector.requests).toEqual([]);

  // Nor is what ran meanwhile sent later.
  shop.repo.lorepin("telemetry", "enable", collector.url);
  await shop.repo.start("telemetry", "sync");
  expect(collector.requests.map(({ path }) => path)).toEqual(["/thresholds"]);
});

test("turning it on needs an endpoint, and an installed daemon inherits DO_NOT_TRACK", () => {
  using box = new Sandbox();
  expect(box.cli("telemetry", "enable").status).toBe(2);
  expect(box.cli("telemetry", "enable", "nowhere").status).toBe(2);
  expect(box.with({ DO_NOT_TRACK: "1" }).cli("telemetry", "enable", "https://a.example").status).toBe(1);
  box.lorepin("config", "set", "telemetry.enabled", "true");
  expect(json(box, "telemetry")).toMatchObject({ enabled: false, reason: "no endpoint is named" });
  expect(box.with({ DO_NOT_TRACK: "1" }).lorepin("daemon", "install", "--dry-run")).toContain("DO_NOT_TRACK");
});

test("the preview is the bytes that are sent: counters, enums and random ids; a failed send is kept and tried again", async () => {
  await using collector = await collecting();
  await using shop = await workshop({ agents: { "secret-agent": { model: "my-own-model" } } });
  const { repo } = shop;
  collector.usual = 503;
  repo.lorepin("telemetry", "enable", `${collector.url}/team/`);
  repo.lorepin("protocol", "register", "Twenty characters...");
  expect(await perform(repo, ["--agent", "secret-agent", "--body", "Private words"])).toMatchObject({
    exit: 0,
    stderr: "",
  });
  await eventually(() => json(repo, "telemetry")).toMatchObject({
    waiting: 1,
    fault: expect.stringContaining("answered 503"),
  });

  const { stdout: preview, stderr } = await repo.start("telemetry", "preview");
  expect(stderr).toBe("");
  collector.usual = 200;
  expect((await repo.start("telemetry", "sync")).stdout).toContain("Sent 1 run");
  expect(posts(collector).map(({ path, text }) => [path, text])).toEqual(
    Array(2).fill(["/team/ingest", preview]),
  );
  const random = expect.stringMatching(/^[0-9a-f]{32}$/);
  expect(JSON.parse(preview)).toEqual({
    version: 1,
    installation: random,
    observations: [
      {
        id: random,
        taskType: "unknown",
        outcome: "done",
        model: "other",
        format: "natural_language",
        turns: 1,
        inputTokens: 100,
        outputTokens: 10,
        cacheReadTokens: 0,
        cacheWriteTokens: 0,
        protocolTokens: 5,
        latencyMs: expect.any(Number),
      },
    ],
  });
  expect(json(repo, "telemetry")).toMatchObject({ waiting: 0, fault: null });
  expect(await repo.start("telemetry", "preview")).toMatchObject({
    stdout: preview,
    stderr: expect.stringContaining("This was sent"),
  });

  repo.lorepin("telemetry", "disable");
  repo.lorepin("telemetry", "enable");
  await perform(repo);
  await eventually(() => json(repo, "telemetry").sentAt).not.toBe(null);
  expect(posts(collector).at(-1).body.installation).not.toBe(JSON.parse(preview).installation);
});

test("a run ends while a collector that never answers is still being waited for", async () => {
  await using collector = await collecting();
  await using shop = await workshop();
  collector.answers.push("hang");
  shop.repo.lorepin("telemetry", "enable", collector.url);
  expect(await perform(shop.repo)).toMatchObject({ status: "completed", exit: 0, stderr: "" });
  await eventually(() => posts(collector).length).toBe(1);
  expect(json(shop.repo, "telemetry")).toMatchObject({ waiting: 1, fault: null });
  await collector[Symbol.asyncDispose]();
  await eventually(() => json(shop.repo, "telemetry").fault).toContain("failed");
});

test("the daemon fetches thresholds once a day; they move suggestions within bounds, and only while sharing is on", async () => {
  const threshold = (breakEven) => ({ breakEven, runs: 50, installations: 5 });
  const taskTypes = { refactor: threshold(1), analysis: threshold(5), planning: threshold(null) };
  await using collector = await collecting(JSON.stringify({ version: 1, taskTypes }));
  const agents = Object.fromEntries(["a", "b", "c", "d"].map((name) => [name, {}]));
  await using shop = await workshop({ agents });
  const { box, repo } = shop;
  repo.lorepin("telemetry", "enable", collector.url);
  await pass(repo);
  await pass(repo);
  expect(collector.requests).toHaveLength(1);

  const suggestedAt = (agent, type, count) =>
    Array.from(
      { length: count },
      (_, index) =>
        json(repo, "dispatch", "create", "Task", "--agent", agent, "--type", type).suggestion && index + 1,
    ).filter(Boolean);
  expect(suggestedAt("a", "refactor", 4)).toEqual([2, 4]);
  expect(suggestedAt("b", "analysis", 5)).toEqual([5]);
  expect(suggestedAt("c", "planning", 4)).toEqual([]);
  expect(suggestedAt("d", "test_gen", 3)).toEqual([3]);
  expect(repo.cli("protocol").stderr.match(/→\w/g)).toEqual(["→a", "→b", "→d"]);
  expect(repo.with({ DO_NOT_TRACK: "1" }).cli("protocol").stderr).toContain("user→c");

  using db = new DatabaseSync(box.home.at(".local/share/lorepin/user.db").path);
  db.exec("UPDATE sharing SET at = at - 86400000");
  collector.reply = "<html>A proxy's page</html>";
  expect((await pass(repo)).status).toBe(0);
  await pass(repo);
  expect(collector.requests).toHaveLength(2);
  expect(json(repo, "telemetry")).toMatchObject({
    thresholds: taskTypes,
    fault: expect.stringContaining("not a collector's"),
  });
});

test("what waits for one collector never goes to another", async () => {
  await using first = await collecting();
  await using second = await collecting();
  await using shop = await workshop();
  first.usual = 503;
  shop.repo.lorepin("telemetry", "enable", first.url);
  await perform(shop.repo);
  await eventually(() => json(shop.repo, "telemetry").fault).toContain("503");
  shop.repo.lorepin("config", "set", "telemetry.endpoint", second.url);
  await perform(shop.repo);
  await eventually(() => json(shop.repo, "telemetry").sentAt).not.toBe(null);
  const [[before], [after]] = [first, second].map((it) => posts(it).map(({ body }) => body));
  expect(after.observations).toHaveLength(1);
  expect(after.installation).not.toBe(before.installation);
});

test("by default no command of a day's work opens a connection", () => {
  using box = new Sandbox();
  const spy = box.write(
    "spy.cjs",
    `require("net").Socket.prototype.connect = () => require("fs").writeFileSync("${box.path}/connected", "");`,
  );
  const repo = box.repo().with({ NODE_OPTIONS: `--require ${spy}`, ANTHROPIC_API_KEY: "dummy-key" });
  const run = (line: string) => repo.run(process.execPath, [CLI, ...line.split(" ")]).status;
  const day =
    "init --no-install,remember cents,search shop,recall cents,status,goodbye,usage,daemon run --once";
  expect([day.split(",").filter(run), existsSync(box.at("connected").path)]).toEqual([[], false]);
  repo.run(process.execPath, [
    "-e",
    'fetch("http://127.0.0.1:4749").catch(() => {}); setTimeout(process.exit, 500)',
  ]);
  expect(existsSync(box.at("connected").path)).toBe(true);
});
