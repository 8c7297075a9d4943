// The transcript of the conversation in the released store is read again by today's readers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync } from "node:zlib";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, recalled } from "./helpers.ts";

const SESSION = "0fa991a0-ed0c-4b2c-9e70-eeadf1337099";
const PAUSED_AT = 1798795601800;
const REPLY = "The discount was applied after rounding.";
const fixture = (name: string) =>
  gunzipSync(readFileSync(join(import.meta.dirname, "released/f463460", name)));

function line(at: number, uuid: string, parentUuid: string | null, type: string, message: object): string {
  const common = { sessionId: SESSION, cwd: "/tmp/example/shop", gitBranch: "main" };
  return `${JSON.stringify({ ...common, timestamp: new Date(at), uuid, parentUuid, type, message })}\n`;
}

test("a released store keeps its ids, its tokens, its pause and what it forgot, and learns of a rewind", () => {
  using box = new Sandbox();
  const repo = box.folder("shop");
  repo.git("init");
  repo.run("git", ["fast-import"], { input: fixture("repository.gz").toString() });
  repo.git("reset", "--hard");
  const store = repo.write(".git/lorepin/store.db", fixture("store.db.gz"));
  const usage = { input_tokens: 1200, output_tokens: 80 };
  const lines = [
    line(1798795600363, "a", null, "user", { content: "Round the discount to whole cents." }),
    line(1798795600370, "b", "a", "assistant", {
      id: "msg_1",
      usage,
      content: [{ type: "text", text: REPLY }],
    }),
    line(PAUSED_AT, "c", "b", "user", { content: "A private remark." }),
    line(PAUSED_AT + 5000, "d", "c", "user", { content: "Hush. The safe opens with the founder's birthday" }),
  ];
  const file = box.write("transcript.jsonl", lines.join(""));
  const query = (sql: string, ...values: string[]) => {
    using db = new DatabaseSync(store);
    return db.prepare(sql).all(...values);
  };
  query("UPDATE transcripts SET path = ? WHERE session_id = ?", file, SESSION);

  expect(json(repo, "recall", "--kind", "message")).toMatchObject([
    { text: "Hush. [forgotten]" },
    { id: "m5", text: REPLY },
    { id: "m1" },
  ]);
  expect(query("SELECT sum(output) AS output FROM token_uses")).toEqual([{ output: 80 }]);
  // The file no longer has the records of the commands and the edit.
  expect(query("SELECT id FROM entries WHERE kind IN ('command', 'edit')")).toHaveLength(3);

  box.write(
    "transcript.jsonl",
    lines.join("") + line(PAUSED_AT + 6000, "e", null, "user", { content: "Anew." }),
  );
  expect(recalled(repo, "--kind", "message")).toEqual(["Anew."]);
});
