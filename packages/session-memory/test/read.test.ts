import { readFileSync } from "node:fs";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { conversation } from "./helpers.ts";

function sample(box: Sandbox) {
  return conversation(box)
    .user("Räume den Warenkorb auf, 请保留整数 🛒")
    .tool("TaskCreate", { subject: "Tidy up" }, { content: "Task #1 created successfully" })
    .write("cart.js", "export const total = 1;\n")
    .bash("npm test", "1 failed", 1)
    .reply(`A long reply. ${"word ".repeat(30_000)}`)
    .tool("TaskUpdate", { taskId: "1", status: "completed" }, { content: "Updated" })
    .user("yep");
}

test("a broken line and one over the limit are counted, and the rest is read", async () => {
  using box = new Sandbox();
  const session = conversation(box).user("Before.").append('{"type":"user","mess\n');
  session.user("x".repeat(17 * 1024 * 1024)).user("After.");
  expect(await handoffFromTranscript(session.file)).toMatchObject({
    requests: [{ text: "Before." }, { text: "After." }],
    unreadableLines: 2,
  });
});

test("what is no transcript is refused with the reason", async () => {
  using box = new Sandbox();
  const utf16 = Buffer.from(`\ufeff${readFileSync(sample(box).file, "utf8")}`, "utf16le");
  await expect(handoffFromTranscript(box.write("a.jsonl", utf16))).rejects.toThrow("is UTF-16");
  await expect(handoffFromTranscript(box.write("b.md", "# Notes\n"))).rejects.toThrow(
    "holds no conversation of a coding agent",
  );
  await expect(handoffFromTranscript(box.path)).rejects.toThrow("is not a regular file");
  await expect(handoffFromTranscript(`${box.path}/c.jsonl`)).rejects.toThrow("does not exist");
});
