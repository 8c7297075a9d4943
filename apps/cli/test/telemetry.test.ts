// Sharing, where a run or the daemon starts `lorepin telemetry sync` in the background.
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
