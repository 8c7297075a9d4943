import { data, failure, run, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { listener, perform, workshop } from "./helpers.ts";

const collecting = async () =>
  Object.assign(await listener(), { reply: JSON.stringify({ version: 1, taskTypes: {} }) });
const posts = ({ requests }) => requests.filter(({ path }) => path.endsWith("/ingest"));

test("turning it on needs an endpoint, and is refused under DO_NOT_TRACK", async () => {
  using box = new Sandbox();
  const refusal = async (folder, endpoint?: string) =>
    (await failure(folder, "telemetry enable", { endpoint })).code;
  expect(await refusal(box)).toBe("USAGE");
  expect(await refusal(box, "nowhere")).toBe("USAGE");
  expect(await refusal(box.with({ DO_NOT_TRACK: "1" }), "https://a.example")).toBe("REFUSED");
  await data(box, "config set", { key: "telemetry.enabled", value: "true" });
  expect(await data(box, "telemetry status")).toMatchObject({
    enabled: false,
    reason: "no endpoint is named",
  });
});

test("the preview is the bytes that are sent: counters, enums and random ids; a failed send is kept and tried again", async () => {
  await using collector = await collecting();
  await using shop = await workshop({ agents: { "secret-agent": { model: "my-own-model" } } });
  const { repo } = shop;
  collector.usual = 503;
  await data(repo, "telemetry enable", { endpoint: `${collector.url}/team/` });
  await data(repo, "protocol register", { text: "Twenty characters..." });
  expect(await perform(repo, { agent: "secret-agent", body: "Private words" })).toMatchObject({
    failed: false,
    warnings: [],
  });
  await failure(repo, "telemetry sync");
  expect(await data(repo, "telemetry status")).toMatchObject({
    waiting: 1,
    fault: expect.stringContaining("answered 503"),
  });

  const { text: preview, warnings } = await run(repo, "telemetry preview");
  expect(warnings).toEqual([]);
  collector.usual = 200;
  expect(await text(repo, "telemetry sync")).toContain("Sent 1 run");
  expect(posts(collector).map(({ path, text }) => [path, text])).toEqual(
    Array(2).fill(["/team/ingest", `${preview}\n`]),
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
  expect(await data(repo, "telemetry status")).toMatchObject({ waiting: 0, fault: null });
  expect(await run(repo, "telemetry preview")).toMatchObject({
    text: preview,
    warnings: [expect.stringContaining("This was sent")],
  });

  await data(repo, "telemetry disable");
  await data(repo, "telemetry enable");
  await perform(repo);
  await data(repo, "telemetry sync");
  expect((await data(repo, "telemetry status")).sentAt).not.toBe(null);
  expect(posts(collector).at(-1).body.installation).not.toBe(JSON.parse(preview).installation);
});

test("what waits for one collector never goes to another", async () => {
  await using first = await collecting();
  await using second = await collecting();
  await using shop = await workshop();
  first.usual = 503;
  await data(shop.repo, "telemetry enable", { endpoint: first.url });
  await perform(shop.repo);
  await failure(shop.repo, "telemetry sync");
  expect((await data(shop.repo, "telemetry status")).fault).toContain("503");
  await data(shop.repo, "config set", { key: "telemetry.endpoint", value: second.url });
  await perform(shop.repo);
  await data(shop.repo, "telemetry sync");
  expect((await data(shop.repo, "telemetry status")).sentAt).not.toBe(null);
  const [[before], [after]] = [first, second].map((it) => posts(it).map(({ body }) => body));
  expect(after.observations).toHaveLength(1);
  expect(after.installation).not.toBe(before.installation);
});
