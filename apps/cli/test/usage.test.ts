// The parts of `usage` that need a process: another time zone, OpenTelemetry's variables, and the daemon.
import { ClaudeSession, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { listener, pass } from "./automation-helpers.ts";
import { json, project } from "./helpers.ts";

const used = (id: string) => ({
  id,
  model: "claude-opus-4-6",
  usage: {
    input_tokens: 1000,
    output_tokens: 200,
    cache_read_input_tokens: 8000,
    cache_creation_input_tokens: 1000,
  },
});

test("days are local", () => {
  using box = new Sandbox();
  const repo = project(box);
  new ClaudeSession(repo).user("Now").reply("b", used("new"));
  const dayIn = (TZ) => json(repo.with({ TZ }), "usage", "--days", "1").agents.byDay[0].day;
  expect(dayIn("Pacific/Kiritimati") > dayIn("Pacific/Pago_Pago")).toBe(true);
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
