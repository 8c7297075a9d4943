// What a running daemon does from one tick to the next.
import { readFileSync, renameSync } from "node:fs";
import { Clock, data } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, listener, log, onEvent, outcomesOf, startPool, statusOf } from "./helpers.ts";

test("the API-down alert ignores one blip, and tells of each change of state once", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  await using api = await listener([200, 503, 200]);
  await using slack = await listener();
  const example = readFileSync(new URL("../../../examples/api-down/config.json", import.meta.url), "utf8");
  const repo = await automated(box, example.replace("http://localhost:3000", api.url));
  const told = () => slack.requests.map(({ body }) => body.text);
  await using daemon = startPool(box.with({ SLACK_WEBHOOK_URL: slack.url }));
  const probe = async (times: number) => {
    const expected = api.requests.length + times;
    for (let n = 0; n < times; n++) {
      clock.advance(30_000);
      await daemon.tick();
    }
    expect(api.requests).toHaveLength(expected);
  };
  await probe(4);
  expect([api.requests[0].path, told()]).toEqual(["/health", []]);
  api.usual = 500;
  await probe(4);
  expect(told()).toEqual(["shop: api is down: it answered 500"]);
  // This pool holds no daemon's lock, so its probes count as past ones.
  expect(await statusOf(repo)).toContain("api was down: it answered 500");
  api.usual = 204;
  await probe(2);
  expect(told().slice(1)).toEqual(["shop: api is up again"]);
});

test("probes go on when the clock is put back", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  await using api = await listener();
  await automated(box, { services: { api: { url: api.url } } });
  await using daemon = startPool(box);
  const counts = [];
  for (const step of [0, 60_000, -3_600_000, 60_000, 60_000]) {
    clock.advance(step);
    await daemon.tick();
    counts.push(api.requests.length);
  }
  expect(counts).toEqual([1, 2, 3, 4, 5]);
});

test("a broken, missing or paused project does not stop the rest, and a new one is taken up", async () => {
  using box = new Sandbox();
  const project = (path: string) => automated(box, [automation("note", onEvent("deploy"))], path);
  const [broken, moved, paused] = [
    await project("a-broken"),
    await project("b-moved"),
    await project("c-paused"),
  ];
  broken.write(".git/lorepin/store.db", "not a database, and long enough to be read as one".repeat(20));
  await log(paused, "deploy", "Go");
  await data(paused, "pause");
  await using daemon = startPool(box);
  await daemon.tick();
  renameSync(moved.path, box.at("elsewhere").path);
  const late = await project("d-late");
  await log(late, "deploy", "Go");
  await daemon.tick();
  expect(await outcomesOf(late, "note")).toEqual(["ok"]);
  expect([Object.keys(daemon.errors()), await outcomesOf(paused, "note")]).toEqual([[broken.path], []]);
  await data(paused, "resume");
  await daemon.tick();
  expect(await outcomesOf(paused, "note")).toEqual(["ok"]);
});
