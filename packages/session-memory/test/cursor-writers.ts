// Write a conversation into each of the places where Cursor keeps one.
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Json, Sandbox } from "@lorepin/testkit";

export const SECRET = "only-cursor-may-read-this";
export const EDITOR_DATABASE = ".config/Cursor/User/globalStorage/state.vscdb";

const TABLES = `PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
  CREATE TABLE IF NOT EXISTS cursorDiskKV (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);`;
const HEADERS = `CREATE TABLE IF NOT EXISTS composerHeaders
  (composerId TEXT PRIMARY KEY, workspaceId TEXT, isSubagent INTEGER, recency INTEGER, value TEXT)`;

export function openDatabase(box: Sandbox, path: string, tables = TABLES): DatabaseSync {
  box.home.write(join(dirname(path), "other"), "");
  const database = new DatabaseSync(join(box.home.path, path));
  database.exec(tables);
  return database;
}

/** A prompt as the model gets it. */
export const wrapped = (text: string, time = ""): string =>
  `${time && `<timestamp>${time}</timestamp>\n`}<user_query>\n${text}\n</user_query>`;

export class AgentTranscript {
  readonly file: string;

  constructor(box: Sandbox, folder: string, name = "c1/c1") {
    const slug = folder.replace(/[^A-Za-z0-9]+/g, "-").replace(/^-/, "");
    this.file = box.home.write(`.cursor/projects/${slug}/agent-transcripts/${name}.jsonl`, "");
  }

  line(record: Json): this {
    appendFileSync(this.file, `${JSON.stringify(record)}\n`);
    return this;
  }

  user = (text: string, time?: string): this =>
    this.#said("user", { type: "text", text: wrapped(text, time) });
  reply = (text: string): this => this.#said("assistant", { type: "text", text: `${text}\n\n[REDACTED]` });
  call = (name: string, input: unknown): this => this.#said("assistant", { type: "tool_use", name, input });
  #said = (role: string, part: Json): this => this.line({ role, message: { content: [part] } });
}

interface EditorChatOptions {
  id?: string;
  isSubagent?: boolean;
  /** A release that has no table of conversations. */
  isOld?: boolean;
}

export class EditorChat {
  readonly id: string;
  readonly bubbles: Json[] = [];
  readonly fields: Json = { createdAt: Date.now(), blobEncryptionKey: SECRET };
  readonly #box: Sandbox;

  constructor(box: Sandbox, folder: string, { id = "c1", isSubagent, isOld }: EditorChatOptions = {}) {
    [this.#box, this.id] = [box, id];
    using database = openDatabase(box, EDITOR_DATABASE);
    database.prepare("INSERT INTO ItemTable VALUES ('cursorAuth/accessToken', ?)").run(SECRET);
    if (isOld) return;
    database.exec(HEADERS);
    const header = JSON.stringify({ workspaceIdentifier: { uri: { scheme: "file", path: folder } } });
    const sql = "INSERT INTO composerHeaders VALUES (?, ?, ?, ?, ?)";
    database.prepare(sql).run(id, folder, isSubagent ? 1 : 0, Date.now(), header);
  }

  put(key: string, value: string | Uint8Array | null): this {
    using database = openDatabase(this.#box, EDITOR_DATABASE);
    database.prepare("INSERT INTO cursorDiskKV VALUES (?, ?)").run(key, value);
    return this;
  }

  /** Writes the conversation's own row, and that of its last bubble. */
  save(fields: Json = {}): this {
    const last = this.bubbles.at(-1);
    if (last) this.put(`bubbleId:${this.id}:${last.bubbleId}`, JSON.stringify(last));
    const fullConversationHeadersOnly = this.bubbles.map(({ bubbleId }) => ({ bubbleId }));
    const row = { ...Object.assign(this.fields, fields), fullConversationHeadersOnly };
    return this.put(`composerData:${this.id}`, Buffer.from(JSON.stringify(row)));
  }

  bubble(type: number, fields: Json): this {
    this.bubbles.push({ bubbleId: randomUUID(), type, createdAt: new Date(), ...fields });
    return this.save();
  }

  user = (text: string, more: Json = {}): this => this.bubble(1, { text, ...more });
  reply = (text: string, more: Json = {}): this => this.bubble(2, { text, ...more });

  tool(name: string, params: Json, result: Json, more: Json = {}): this {
    const call = {
      name,
      status: "completed",
      params: JSON.stringify(params),
      result: JSON.stringify(result),
    };
    return this.bubble(2, { toolFormerData: { ...call, ...more } });
  }

  shell = (command: string, result: Json, more?: Json): this =>
    this.tool("run_terminal_command_v2", { command, cwd: "" }, result, more);

  edit(path: string, before: string, after: string, more?: Json): this {
    const [beforeContentId, afterContentId] = [before, after].map((text) => {
      const key = `composer.content.${randomUUID()}`;
      this.put(key, text);
      return key;
    });
    return this.tool(
      "edit_file_v2",
      { relativeWorkspacePath: path },
      { beforeContentId, afterContentId },
      more,
    );
  }
}

const field = (number: number, ids: Buffer[]): Buffer[] =>
  ids.flatMap((id) => [Buffer.from([number * 8 + 2, id.length]), id]);

export class CliChat {
  readonly #box: Sandbox;
  readonly #path: string;
  readonly #meta: Json;
  #messages: Buffer[] = [];
  readonly #archives: Buffer[] = [];

  constructor(box: Sandbox, cwd: string, id = "c1", meta: Json = {}) {
    const folder = `.cursor/chats/${createHash("md5").update(cwd).digest("hex")}/${id}`;
    box.home.write(`${folder}/meta.json`, JSON.stringify({ cwd }));
    [this.#box, this.#path] = [box, `${folder}/store.db`];
    this.#meta = { createdAt: Date.now(), blobEncryptionKey: SECRET, ...meta };
    this.message("system", "You are an agent.").message("user", "<user_info>Linux</user_info>");
  }

  #run(sql: string, ...values: (string | Buffer)[]): void {
    const tables = `PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS blobs (id TEXT PRIMARY KEY, data BLOB);
      CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT)`;
    using database = openDatabase(this.#box, this.#path, tables);
    database.prepare(sql).run(...values);
  }

  #blob(data: Buffer): Buffer {
    const id = createHash("sha256").update(data).digest();
    this.#run("REPLACE INTO blobs VALUES (?, ?)", id.toString("hex"), data);
    return id;
  }

  message(role: string, content: unknown, cursor: Json = {}): this {
    this.#messages.push(
      this.#blob(Buffer.from(JSON.stringify({ role, content, providerOptions: { cursor } }))),
    );
    const mode = Buffer.from([10 * 8, 0x81, 1]);
    const root = this.#blob(Buffer.concat([mode, ...field(1, this.#messages), ...field(13, this.#archives)]));
    const meta = JSON.stringify({ ...this.#meta, latestRootBlobId: root.toString("hex") });
    this.#run("REPLACE INTO meta VALUES ('0', ?)", Buffer.from(meta).toString("hex"));
    return this;
  }

  user = (text: string): this => this.message("user", [{ type: "text", text: wrapped(text) }]);
  reply = (text: string): this =>
    this.message("assistant", [
      { type: "reasoning", text: "Let me think." },
      { type: "text", text },
    ]);

  tool(toolName: string, args: unknown, result: string, output: Json = { success: {} }): this {
    const call = { toolName, toolCallId: randomUUID() };
    this.message("assistant", [{ type: "tool-call", ...call, args }]);
    return this.message("tool", [{ type: "tool-result", ...call, result }], {
      highLevelToolCallResult: { output },
    });
  }

  summarize(summary: string): this {
    this.#archives.push(this.#blob(Buffer.concat(field(1, this.#messages))));
    this.#messages = this.#messages.slice(-1);
    return this.message("user", summary, { isSummary: true });
  }
}
