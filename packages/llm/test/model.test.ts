import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { SECRETS, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import * as z from "zod";
import { createModel, type ModelOptions } from "../src/model.ts";

const QUESTION = {
  system: "Be brief.",
  prompt: "Is it done?",
  schema: z.object({ done: z.boolean() }),
  maxTokens: 50,
};

async function ask(options: ModelOptions, prompt = QUESTION.prompt) {
  const reports = [];
  const result = await createModel(options)
    .ask({ ...QUESTION, prompt }, (report) => reports.push(report))
    .catch((error) => error.message);
  expect(reports).toHaveLength(1);
  return { result, ...reports[0] };
}

/** Answers every request the same, as Ollama would. */
async function ollama(status: number, body: object) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, ...(await json(request)) });
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const options = { provider: "ollama", url: `http://127.0.0.1:${server.address().port}/`, env: {} } as const;
  return { options, requests, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}

const chat = (content: string, done_reason = "stop") => ({
  message: { role: "assistant", content },
  done: true,
  done_reason,
  prompt_eval_count: 30,
  eval_count: 5,
});

test("Ollama is given the schema and a redacted prompt", async () => {
  await using server = await ollama(200, chat('{"done":true}'));
  expect(await ask(server.options, `Use ${SECRETS["a JWT"].text}`)).toMatchObject({
    result: { done: true },
    outcome: "ok",
    tokens: { input: 30, output: 5 },
  });
  expect(server.requests).toMatchObject([
    {
      path: "/api/chat",
      stream: false,
      format: { required: ["done"] },
      options: { num_predict: 50 },
      messages: [{ role: "system" }, { content: "Use [redacted]" }],
    },
  ]);
});

test.each([
  [200, chat('{"do', "length"), "truncated", "cut off"],
  [200, chat("Yes."), "malformed", "not in the form"],
  [200, { hello: 1 }, "malformed", "does not answer like Ollama"],
  [404, { error: "model 'qwen2.5:7b' not found" }, "unavailable", "ollama pull qwen2.5:7b"],
  [503, { error: "server busy" }, "overloaded", "server busy"],
])("Ollama's failures have a kind and a reason (%#)", async (status, body, outcome, reason) => {
  await using server = await ollama(status, body);
  expect(await ask(server.options)).toMatchObject({ outcome, result: expect.stringContaining(reason) });
});

test("a provider that is not there is named, and costs nothing", async () => {
  const gone = await ollama(200, {});
  await gone[Symbol.asyncDispose]();
  const free = { outcome: "unavailable", tokens: { input: 0 } };
  expect(await ask(gone.options)).toMatchObject({
    ...free,
    result: expect.stringContaining("is Ollama running?"),
  });
  expect(
    await ask({ ...gone.options, provider: "anthropic", env: { ANTHROPIC_API_KEY: "dummy" } }),
  ).toMatchObject({ ...free, result: expect.stringContaining("ECONNREFUSED") });
  expect(await ask({ provider: "claude-cli", env: { PATH: import.meta.dirname } })).toMatchObject({
    ...free,
    result: expect.stringContaining("not on the PATH"),
  });
});

test("a model that never answers is given up on, and what it cost is unknown", async () => {
  await using model = await startScriptedModel([() => new Promise(() => {})]);
  const report = await ask({
    provider: "anthropic",
    url: model.url,
    env: { ANTHROPIC_API_KEY: "dummy" },
    timeoutMs: 300,
  });
  expect(report).toMatchObject({
    outcome: "timeout",
    tokens: undefined,
    result: "The model did not answer in time.",
  });
});

test("what a connection that breaks after the request cost is unknown, not nothing", async () => {
  await using server = createServer((request) => request.resume().on("end", () => request.socket.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  expect(await ask({ provider: "anthropic", url, env: { ANTHROPIC_API_KEY: "dummy" } })).toMatchObject({
    outcome: "unavailable",
    tokens: undefined,
  });
});
