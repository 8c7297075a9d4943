// What a transcript says about prompts, edits, branches and commits.

import {
  blocksOf,
  type CodexPayload,
  type Content,
  type Line,
  subagentRecordIn,
  type TranscriptRecord,
  textOf,
} from "./records.ts";

const NOT_TYPED =
  /^(?:<(?:local-command|bash-|task-notification|teammate-message)|\[Request interrupted|Caveat:)/;
const SETTING =
  /^\/(?:clear|model|compact|effort|resume|login|mcp|plugin|context|config|fast|exit|status|usage|rename|memory|permissions)\b/;
const EDIT_TOOL = /^(?:Edit|MultiEdit|Write|NotebookEdit)$/;

export interface Edit {
  at: number;
  path: string;
}

function typedText(content?: Content): string {
  const text = textOf(content)
    .replace(/<(system-reminder|ide_\w+)>[\s\S]*?<\/\1>/g, "")
    .trim();
  const name = text.startsWith("<command-") && text.match(/<command-name>\/?([^<]*)/)?.[1];
  const args = text.match(/<command-args>([\s\S]*)<\/command-args>/)?.[1] ?? "";
  const said = name ? `/${name} ${args}`.trim() : text;
  return NOT_TYPED.test(said) || SETTING.test(said) ? "" : said;
}

export class TranscriptFacts {
  client?: "claude" | "codex";
  cwd = "";
  /** The commit at the start, which only Codex records. */
  head?: string;
  isSubagent = false;
  end = 0;
  readonly prompts: { at: number; text: string; uuid?: string }[] = [];
  /** Only edits that succeeded. */
  readonly edits: Edit[] = [];
  readonly branches: { at: number; branch: string }[] = [];
  /** The commits that git announced in a command's output. */
  readonly commits: { branch: string; sha: string }[] = [];
  readonly #pathsByCall = new Map<string | undefined, string[]>();

  constructor(lines: Line[]) {
    for (const { record, at } of lines.filter((line) => line.at)) {
      this.end = Math.max(this.end, at);
      if (record.payload) this.#readCodex(record.type, record.payload, at);
      else this.#readClaude(record, at);
    }
  }

  #readCodex(type: string | undefined, payload: CodexPayload, at: number): void {
    if (type === "session_meta" && !this.client) {
      this.client = "codex";
      this.cwd = payload.cwd ?? "";
      this.head = payload.git?.commit_hash;
      this.isSubagent = Boolean(payload.source?.subagent);
      this.#addBranch(at, payload.git?.branch);
    }
    if (type === "event_msg" && payload.type === "user_message") {
      const text = payload.message?.split("## My request for Codex:").at(-1) ?? "";
      this.prompts.push({ at, text: text.trim() });
    }
    if (payload.name === "apply_patch") {
      const patch = payload.input ?? payload.arguments ?? "";
      const paths = patch.match(/(?<=\*\*\* (?:Add|Update|Delete) File: )[^\n\\]+/g);
      this.#pathsByCall.set(payload.call_id, paths ?? []);
    }
    if (payload.type?.endsWith("call_output") && typeof payload.output === "string") {
      this.#addCommits(payload.output);
      if (payload.output.includes("Success.")) this.#addEdits(at, this.#pathsByCall.get(payload.call_id));
    }
    if (payload.type === "patch_apply_end" && payload.success)
      this.#addEdits(at, Object.keys(payload.changes ?? {}));
  }

  #readClaude(record: TranscriptRecord, at: number): void {
    if (record.cwd && !this.client) {
      this.client = "claude";
      this.cwd = record.cwd;
    }
    if (record.message) this.#addBranch(at, record.gitBranch);
    const blocks = blocksOf((subagentRecordIn(record) ?? record).message?.content);
    for (const block of blocks) {
      const path = block.input?.file_path ?? block.input?.notebook_path;
      if (path && EDIT_TOOL.test(block.name ?? "")) this.#pathsByCall.set(block.id, [path]);
      if (block.type !== "tool_result") continue;
      this.#addCommits(textOf(block.content));
      if (!block.is_error) this.#addEdits(at, this.#pathsByCall.get(block.tool_use_id));
    }
    if (record.type !== "user" || record.isMeta || record.isCompactSummary || record.isSidechain) return;
    const text = blocks.some(({ type }) => type === "tool_result") ? "" : typedText(blocks);
    if (text) this.prompts.push({ at, text, uuid: record.uuid });
  }

  #addEdits(at: number, paths: string[] = []): void {
    for (const path of paths) this.edits.push({ at, path });
  }

  #addBranch(at: number, branch?: string): void {
    if (branch && branch !== "HEAD" && this.branches.at(-1)?.branch !== branch)
      this.branches.push({ at, branch });
  }

  #addCommits(output: string): void {
    for (const [, branch = "", sha = ""] of output.matchAll(/^\[(\S+) ([0-9a-f]{7,12})\] /gm))
      this.commits.push({ branch, sha });
  }
}
