// Names that end in .test exist only at the proxy, so a request that arrives has come through it.
// These need processes: Node reads its extra certificates when it starts, and probes are the daemon's.
import { once } from "node:events";
import { createServer } from "node:http";
import { ClaudeSession, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { startProxy, startTlsFront } from "@lorepin/testkit/proxy";
import { expect, test } from "vitest";
import { json, project } from "./helpers.ts";

const ANSWER = JSON.stringify({ summary: "Rounded.", decisions: [], openQuestions: [], nextSteps: [] });

test("summaries and agents reach the API through a tunnel, and a loopback address directly", async () => {
  using box = new Sandbox();
  await using model = await startScriptedModel([], ANSWER);
  const direct = project(box).with({ ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  await using proxy = await startProxy();
  using front = await startTlsFront(box, model.url);
  const repo = direct.with({ ANTHROPIC_BASE_URL: front.url, NODE_EXTRA_CA_CERTS: front.certificate });
  const { id } = json(repo, "dispatch", "create", "Do the task");

  await repo.with({ HTTPS_PROXY: proxy.url.replace("dev:", "other:") }).start("dispatch", "run", id);
  expect(json(repo, "dispatch", "show", id)).toMatchObject({
    status: "pending",
    run: { reason: expect.stringMatching(/the proxy at [\d.:]+ answered 407/) },
  });
  proxy.requests.length = 0;

  expect((await repo.with({ https_proxy: proxy.url }).start("goodbye", "--ai")).stdout).toContain("Rounded.");
  await repo.with({ HTTPS_PROXY: proxy.url }).start("dispatch", "run", id);
  expect(json(repo, "dispatch", "show", id).status).toBe("completed");
  const tunnels = model.requests.map(() => `CONNECT ${new URL(front.url).host}`);
  const local = direct.with({ HTTP_PROXY: proxy.url, NODE_USE_ENV_PROXY: "1" });
  expect((await local.start("status", "--ai")).stdout).toContain("Rounded.");
  expect(proxy.requests).toEqual(tunnels);
});

test("webhooks, probes, Ollama, shared telemetry and OpenTelemetry go through the proxy", async () => {
  using box = new Sandbox();
  await using proxy = await startProxy();
  const received = [];
  await using server = createServer((request, response) => {
    received.push(request.url);
    request.resume().on("end", () => response.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const origin = `http://far.test:${port}`;
  const repo = project(box);
  const config = {
    services: { far: { url: `${origin}/health` }, near: { url: `http://127.0.0.1:${port}/near` } },
    automations: [
      { id: "call", trigger: { type: "manual" }, action: { type: "call_webhook", url: `${origin}/hook` } },
    ],
  };
  repo.write(".lorepin/config.json", JSON.stringify(config));
  repo.lorepin("trust", "--yes");
  // The daemon and automations get their variables from this file.
  box.home.write(".config/lorepin/env", `HTTP_PROXY=${proxy.url}\n`);
  await repo.start("daemon", "run", "--once");
  await repo.start("automation", "run", "call");

  const proxied = repo.with({ http_proxy: proxy.url });
  new ClaudeSession(repo)
    .user("Hello")
    .reply("Hi", { id: "m", model: "claude-haiku-5-5", usage: { input_tokens: 9, output_tokens: 1 } })
    .end();
  expect((await proxied.start("usage", "otel", origin)).stdout).toContain("Sent");
  repo.lorepin("config", "set", "llm.provider", "ollama");
  repo.lorepin("config", "set", "llm.url", origin);
  await proxied.start("status");
  repo.lorepin("telemetry", "enable", origin);
  await proxied.start("telemetry", "sync");

  const paths = ["/health", "/hook", "/v1/metrics", "/api/chat", "/thresholds"];
  expect(proxy.requests.map((request) => request.split(origin)[1])).toEqual(paths);
  expect(received.sort()).toEqual([...paths, "/near"].sort());
});
