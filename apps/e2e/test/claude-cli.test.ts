// The claude-cli provider with the real client: who is billed, and what is tried again.
import { symlinkSync } from "node:fs";
import { Sandbox, SPEND_CAP, type Step, startScriptedModel } from "@lorepin/testkit";
import { startProxy } from "@lorepin/testkit/proxy";
import { expect, test } from "vitest";
import { ACCOUNT_TOKEN, signIn } from "../src/account.ts";
import { clientEnv } from "../src/claude.ts";
import { CLAUDE } from "../src/clients.ts";

const SUMMARY = "Rounded by the model.";
const ANSWER = {
  tool: "StructuredOutput",
  input: { summary: SUMMARY, decisions: [], openQuestions: [], nextSteps: [] },
};

/** The environment has a key, as a developer's often does. */
async function setUp(script: Step[], otherwise?: Step) {
  const box = new Sandbox();
  const model = await startScriptedModel(script, otherwise);
  symlinkSync(CLAUDE, box.folder("bin").at("claude").path);
  const repo = box
    .repo("shop")
    .with({ ...clientEnv(box, model.url), PATH: `${box.at("bin").path}:${box.env.PATH}` });
  repo.lorepin("init", "--no-install");
  repo.lorepin("config", "set", "llm.provider", "claude-cli");
  repo.lorepin("config", "set", "llm.url", model.url);
  const goodbye = async (env = {}) =>
    (await repo.with(env).start("goodbye", "Bye")).stdout.replace(/\s+/g, " ");
  const dispose = () => model[Symbol.asyncDispose]().then(() => box[Symbol.dispose]());
  return { box, model, goodbye, [Symbol.asyncDispose]: dispose };
}

test("the account is billed, whatever the environment and the client's settings name", async () => {
  await using world = await setUp([], ANSWER);
  await using other = await startScriptedModel([]);
  const { box, model, goodbye } = world;
  signIn(box);
  const cloud = (name: string) => ({
    [`CLAUDE_CODE_USE_${name}`]: "1",
    [`CLAUDE_CODE_SKIP_${name}_AUTH`]: "1",
    [`ANTHROPIC_${name}_BASE_URL`]: other.url,
    AWS_EC2_METADATA_DISABLED: "true",
  });
  const payers = [
    { ANTHROPIC_API_KEY: "dummy-key" },
    { ANTHROPIC_AUTH_TOKEN: "dummy-token", ANTHROPIC_BASE_URL: other.url },
    { ANTHROPIC_CUSTOM_HEADERS: "x-api-key: dummy-header" },
    ...["BEDROCK", "VERTEX", "FOUNDRY"].map(cloud),
  ];
  for (const env of payers) {
    box.home.write(".claude/settings.json", JSON.stringify({ apiKeyHelper: "echo dummy-helper", env }));
    expect(await goodbye(env)).toContain(SUMMARY);
  }
  expect(model.credentials).toEqual(payers.map(() => `Bearer ${ACCOUNT_TOKEN}`));
  expect(other.requests).toEqual([]);
});

test("without an account the key is still not used", async () => {
  await using world = await setUp([], ANSWER);
  expect(await world.goodbye()).toContain("claude is not signed in");
  expect(world.model.requests).toEqual([]);
});

test("a rate limit is tried again and a spend cap is not, and a loopback address needs no proxy", async () => {
  await using world = await setUp([{ status: 429, error: "rate_limit_error" }, ANSWER], SPEND_CAP);
  await using proxy = await startProxy();
  signIn(world.box);
  expect(await world.goodbye({ HTTP_PROXY: proxy.url })).toContain(SUMMARY);
  expect(await world.goodbye()).toContain("spending limit or has no credit left (Access resumes");
  expect(world.model.requests).toHaveLength(3);
  expect(proxy.requests.filter((request) => request.includes("127.0.0.1"))).toEqual([]);
});
