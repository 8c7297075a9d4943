// Names that end in .test exist only at the proxy, so a request that arrives has come through it.
import { ClaudeSession, Sandbox } from "@lorepin/testkit";
import { startProxy, startTlsFront } from "@lorepin/testkit/proxy";
import { expect, test } from "vitest";
import { automated, automation, listener, pass } from "./automation-helpers.ts";
import { create, shown, workshop } from "./dispatch-helpers.ts";

const ANSWER = JSON.stringify({ summary: "Rounded.", decisions: [], openQuestions: [], nextSteps: [] });

test("summaries and agents reach the API through a tunnel, and a loopback address directly", async () => {
  await using shop = await workshop({ otherwise: ANSWER });
  await using proxy = await startProxy();
  using front = await startTlsFront(shop.box, shop.model.url);
  const repo = shop.repo.with({ ANTHROPIC_BASE_URL: front.url, NODE_EXTRA_CA_CERTS: front.certificate });
  const id = create(repo);

  await repo.with({ HTTPS_PROXY: proxy.url.replace("dev:", "other:") }).start("dispatch", "run", id);
  expect(shown(repo, id)).toMatchObject({
    status: "pending",
    run: { reason: expect.stringMatching(/the proxy at [\d.:]+ answered 407/) },
  });
  proxy.requests.length = 0;

  expect((await repo.with({ https_proxy: proxy.url }).start("goodbye", "--ai")).stdout).toContain("Rounded.");
  await repo.with({ HTTPS_PROXY: proxy.url }).start("dispatch", "run", id);
  expect(shown(repo, id).status).toBe("completed");
  const tunnels = shop.model.requests.map(() => `CONNECT ${new URL(front.url).host}`);
  const local = shop.repo.with({ HTTP_PROXY: proxy.url, NODE_USE_ENV_PROXY: "1" });
  expect((await local.start("status", "--ai")).stdout).toContain("Rounded.");
  expect(proxy.requests).toEqual(tunnels);
});

test("webhooks, probes, Ollama, shared telemetry and OpenTelemetry go through the proxy", async () => {
  using box = new Sandbox();
  await using proxy = await startProxy();
  await using server = await listener();
  const origin = `http://far.test:${server.port}`;
  const repo = automated(box, {
    services: { far: { url: `${origin}/health` }, near: { url: `${server.url}/near` } },
    automations: [automation("call", { type: "manual" }, { type: "call_webhook", url: `${origin}/hook` })],
  });
  // The daemon and automations get their variables from this file.
  box.home.write(".config/lorepin/env", `HTTP_PROXY=${proxy.url}\n`);
  await pass(repo);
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
  expect(server.requests.map(({ path }) => path).sort()).toEqual([...paths, "/near"].sort());
});
