// Gemini CLI's transcripts, in the shapes that 0.72 writes.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { briefIn, Clock, data, project, text, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

function conversation(box: Sandbox, root: string) {
  box.home.write(".gemini/tmp/shop/.project_root", root);
  const file = box.home.write(".gemini/tmp/shop/chats/session-1.jsonl", "");
  const append = (record: object) => appendFileSync(file, `${JSON.stringify(record)}\n`);
  const message = (type: string, content: unknown, more = {}) =>
    append({ id: randomUUID(), timestamp: new Date(), type, content, ...more });
  const touch = () => append({ $set: { lastUpdated: new Date() } });
  const live = (type: string, content: unknown, more = {}) => {
    message(type, content, more);
    touch();
  };
  append({ sessionId: "g1", projectHash: "0", kind: "main" });
  return {
    user: (text: string) => live("user", [{ text }]),
    reply: (text: string) => live("gemini", text),
    shell(command: string, output: string) {
      const result = [{ functionResponse: { response: { output } } }];
      live("gemini", "", {
        toolCalls: [
          { id: randomUUID(), name: "run_shell_command", args: { command }, status: "success", result },
        ],
      });
    },
    writeAgain(...texts: string[]) {
      for (const [at, text] of texts.entries()) message(at % 2 ? "gemini" : "user", [{ text }]);
      append({ $patch: { removeIds: ["old"] } });
      touch();
    },
  };
}

test.each([[["<state_snapshot>Rounding</state_snapshot>", "Got it."]], [[GOAL, "Working."]]])(
  "what is written again counts once, and brings back nothing of a pause (%#)",
  async (start) => {
    using box = new Sandbox();
    const repo = await project(box);
    const chat = conversation(box, repo.path);
    chat.user(GOAL);
    chat.reply("Working.");
    await text(repo, "pause");
    chat.user("My salary is private.");
    await text(repo, "resume");
    chat.user("Never use floats.");
    chat.reply("Rounded.");
    chat.writeAgain(...start, "My salary is private.", "Noted.", "Never use floats.");
    const brief = await briefIn(repo);
    expect(brief).toContain(`Goal: “${GOAL}”`);
    expect(brief.match(/Never use floats|Round the cart|Rounded|salary|snapshot|Got it|Noted/g)).toEqual([
      "Never use floats",
      "Round the cart",
      "Rounded",
    ]);
    expect(await data(repo, "recall", { query: "salary" })).toEqual([]);
  },
);

test("the client's own words are not the user's, and a long output still has its outcome", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = conversation(box, repo.path);
  chat.user("Here is the user's editor context as a JSON object. This is for your information only.");
  chat.user(GOAL);
  chat.shell("npm run lint", "Output: 1 error\nExit Code: 1");
  chat.shell(
    "npm run lint",
    "Output too large. Showing first 8,000 and last 32,000 characters.\nOutput: fine",
  );
  chat.shell(
    "npm test",
    "Output too large. Showing first 8,000 and last 32,000 characters.\nOutput: 1 failed\nExit Code: 1",
  );
  chat.reply("One test fails.");
  chat.user("I ran the following shell command:\n```sh\nls\n```");
  chat.reply("[The previous response was interrupted before it completed.]");
  chat.user("Please continue.");
  const brief = await briefIn(repo);
  expect(brief).toMatch(/Goal: “Round the cart.*`npm test` \(exit 1.*One test fails/s);
  expect(brief).not.toMatch(/editor context|lint|I ran|interrupted before|Please continue/);
});

test("its work is filed under the branch of that moment, and a folder that cannot be read holds up no other", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  const repo = await project(box);
  box.folder("home/.gemini/tmp/other/.project_root");
  await (await work(repo)).end();
  const chat = conversation(box, repo.path);
  repo.git("switch", "--create", "tax");
  // The reflog has whole seconds.
  clock.advance(1000);
  chat.user("Round the tax.");
  clock.advance(1000);
  clock.git(repo).git("switch", "main");
  expect(await text(repo, "handoff")).toContain(GOAL);
  expect(await data(repo, "recall", { query: "tax", kind: "user" })).toMatchObject([
    { text: "Round the tax.", branch: "tax" },
  ]);
});
