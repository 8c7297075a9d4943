import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Folder } from "./sandbox.ts";

export type Json = Record<string, unknown>;

let lastRecordAt = 0;

/** Acts like a Claude Code conversation: it edits files and writes the transcript. */
export class ClaudeTranscript {
  readonly id: string = randomUUID();
  readonly file: string;
  protected readonly folder: Folder;
  readonly #daysAgo: number;
  #calls = 0;
  /** Overrides the branch that is checked out. */
  branch?: string;

  constructor(folder: Folder, { daysAgo = 0 }: { daysAgo?: number } = {}) {
    this.folder = folder;
    this.#daysAgo = daysAgo;
    const slug = folder.path.replace(/[^A-Za-z0-9]/g, "-");
    this.file = join(folder.env.HOME ?? "", ".claude", "projects", slug, `${this.id}.jsonl`);
  }

  /** One line of the transcript, for tests that write it in pieces. */
  line(record: Json): string {
    const gitBranch = this.branch ?? this.#checkedOut();
    const timestamp = this.#now().toISOString();
    return `${JSON.stringify({ sessionId: this.id, cwd: this.folder.path, gitBranch, timestamp, ...record })}\n`;
  }

  append(text: string): this {
    mkdirSync(dirname(this.file), { recursive: true });
    appendFileSync(this.file, text);
    if (this.#daysAgo !== 0) utimesSync(this.file, this.#now(), this.#now());
    return this;
  }

  record(record: Json): this {
    // No two steps of real conversations share a millisecond.
    while (Date.now() === lastRecordAt);
    lastRecordAt = Date.now();
    return this.append(this.line(record));
  }

  user(content: string | Json[], extra: Json = {}): this {
    return this.record({ type: "user", message: { role: "user", content }, ...extra });
  }

  /** `more` is the rest of the message, such as its id, model and usage. */
  reply(text: string, more: Json = {}): this {
    return this.record({
      type: "assistant",
      message: { role: "assistant", content: [{ type: "text", text }], ...more },
    });
  }

  /** A tool call; without `result` it is left open, as when the client is killed. */
  tool(name: string, input: Json, result?: { content: string; isError?: boolean; details?: Json }): this {
    const id = `toolu_${++this.#calls}`;
    this.record({
      type: "assistant",
      message: { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
    });
    if (!result) return this;
    const block = { type: "tool_result", tool_use_id: id, content: result.content, is_error: result.isError };
    return this.user([block], { toolUseResult: result.details });
  }

  write(path: string, content: string): this {
    const file = join(this.folder.path, path);
    const originalFile = existsSync(file) ? this.folder.read(path) : null;
    this.folder.write(path, content);
    if (this.#daysAgo !== 0) utimesSync(file, this.#now(), this.#now());
    return this.tool(
      "Write",
      { file_path: file, content },
      { content: "File written", details: { originalFile, content } },
    );
  }

  /** Records a command with a made-up result. */
  bash(command: string, output = "", exitCode = 0): this {
    const content = exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`;
    return this.tool("Bash", { command }, { content, isError: exitCode !== 0 });
  }

  /** Really runs a command, and records it. */
  shell(command: string): this {
    this.tool("Bash", { command });
    const { stdout, stderr, status } = this.folder.run("sh", ["-c", command]);
    const content = `${status === 0 ? "" : `Exit code ${status}\n`}${stdout}${stderr}`;
    return this.user([
      { type: "tool_result", tool_use_id: `toolu_${this.#calls}`, content, is_error: status !== 0 },
    ]);
  }

  payload(event: string, fields: Json = {}): string {
    const common = { session_id: this.id, transcript_path: this.file, cwd: this.folder.path };
    return JSON.stringify({ ...common, hook_event_name: event, ...fields });
  }

  /** In a plain checkout one file tells, which saves a process for each record. */
  #checkedOut(): string {
    if (!existsSync(this.folder.at(".git/HEAD").path))
      return this.folder.run("git", ["branch", "--show-current"]).stdout.trim() || "HEAD";
    return this.folder.read(".git/HEAD").match(/^ref: refs\/heads\/(.+)/)?.[1] ?? "HEAD";
  }

  #now(): Date {
    return new Date(Date.now() - this.#daysAgo * 86_400_000);
  }
}

/** What a hook's output tells the model. */
export const toldBy = (output: string): string =>
  output && (JSON.parse(output).hookSpecificOutput?.additionalContext ?? "");
