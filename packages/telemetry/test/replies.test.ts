import { randomUUID } from "node:crypto";
import { Conversation, data, project } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const agentsOf = async (repo: Folder) => (await data(repo, "usage show")).agents;

const tokens = (input: number, output = 10) => ({ input_tokens: input, output_tokens: output });
const prompt = { type: "user", message: { content: "Go on" } };
const toolResult = { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "a" }] } };
const block = (id: string, usage: object, model = "claude-sonnet-4-6") => ({
  type: "assistant",
  message: { id, model, content: [], usage },
});

/** Gives each record an id, and the one before it as its parent. */
function chained(records: object[]) {
  const ids = records.map(() => randomUUID());
  return records.map((record, index) => ({ ...record, uuid: ids[index], parentUuid: ids[index - 1] }));
}

function write(repo: Folder, records: object[], conversation = new Conversation(repo)) {
  for (const record of records) conversation.record(record);
  return conversation;
}

test.each(["relay", "msg_0", "msg_000000000000000000000000"])(
  "replies that all have the id %s count once each, in any number of reads and forks",
  async (id) => {
    using box = new Sandbox();
    const repo = await project(box);
    const threeReplies = () =>
      chained([
        ...[prompt, block(id, tokens(100, 1)), block(id, tokens(100, 2)), toolResult, block(id, tokens(100))],
        ...[toolResult, block(id, tokens(200))],
        ...[prompt, block(id, tokens(200))],
      ]);
    const records = threeReplies();
    const first = write(repo, records.slice(0, 2));
    expect((await agentsOf(repo)).total).toMatchObject({ count: 1, outputTokens: 1 });
    write(repo, records.slice(2), first);
    write(repo, records);
    write(repo, threeReplies());
    expect((await agentsOf(repo)).total).toMatchObject({ count: 6, inputTokens: 1000, outputTokens: 60 });
  },
);

test("each call to an advisor counts once, under the advisor's model", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const advice = { type: "advisor_message", model: "claude-opus-4-7", ...tokens(50_000, 1000) };
  const usage = { ...tokens(900), iterations: [{ type: "message", ...tokens(900) }, advice, advice] };
  const records = chained([
    prompt,
    block("msg_1", tokens(300)),
    block("msg_1", usage),
    block("msg_1", usage),
  ]);
  write(repo, records);
  write(repo, records);
  expect((await agentsOf(repo)).byModel).toMatchObject([
    { model: "claude-opus-4-7", count: 2, inputTokens: 100_000, estimatedCostUsd: 0.55 },
    { model: "claude-sonnet-4-6", count: 1, inputTokens: 900 },
  ]);
});

test("fast mode has its own price", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const reply = (speed: string) => block(`msg_${speed}`, { ...tokens(1000, 100), speed }, "claude-fable-5-2");
  write(repo, chained([prompt, reply("standard"), reply("fast")]));
  expect((await agentsOf(repo)).byModel).toMatchObject([
    { model: "claude-fable-5-2", estimatedCostUsd: 0.012 },
    { model: "claude-fable-5-2-fast", estimatedCostUsd: 0.024 },
  ]);
});
