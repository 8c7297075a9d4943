// Write transcripts with the links between records that the real clients write.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { Conversation, data } from "@lorepin/feature-testkit";
import type { Folder, Json, Sandbox } from "@lorepin/testkit";

/** Each record follows `leaf`, which a test moves back to make a branch. */
export class ChainedConversation extends Conversation {
  leaf: string | null = null;

  override record(record: Json): this {
    const uuid = randomUUID();
    super.record({ uuid, parentUuid: this.leaf, ...record });
    this.leaf = uuid;
    return this;
  }
}

let clock = Date.now() - 3_600_000;

/** No two records share a time, and all lie in the past. */
export function nextTime(): Date {
  clock += 1000;
  return new Date(clock);
}

interface RolloutOptions {
  id?: string;
  meta?: Json;
  /** It replaces the conversation's earlier rollout, as after a rewind. */
  isReplacement?: boolean;
  /** How many records of the earlier history it goes on from. */
  kept?: number;
}

/** A Codex rollout in the shape that 0.177 writes. */
export class Rollout {
  readonly id: string;
  readonly file: string;
  ordinal: number;

  constructor(
    box: Sandbox,
    repo: Folder,
    { id = randomUUID(), meta, isReplacement, kept = 0 }: RolloutOptions = {},
  ) {
    this.id = id;
    this.ordinal = kept;
    const name = `rollout-2026-12-01T10-00-00-${id}${isReplacement ? `_${randomUUID()}` : ""}.jsonl`;
    this.file = box.home.write(`.codex/sessions/2026/12/01/${name}`, "");
    const history_base = kept > 0 ? { end_ordinal_exclusive: kept } : undefined;
    const common = { cwd: repo.path, source: "cli", history_mode: "paginated", git: { branch: "main" } };
    this.record("session_meta", { id, ...common, history_base, ...meta });
  }

  record(type: string, payload: Json): this {
    const record = { timestamp: nextTime(), ordinal: this.ordinal++, type, payload };
    appendFileSync(this.file, `${JSON.stringify(record)}\n`);
    return this;
  }

  event(type: string, rest: Json = {}): this {
    return this.record("event_msg", { type, ...rest });
  }

  item(type: string, rest: Json): this {
    return this.event("item_completed", { item: { type, ...rest } });
  }

  user(text: string, mode = "default"): this {
    this.event("task_started", { turn_id: randomUUID(), collaboration_mode_kind: mode });
    return this.item("UserMessage", { content: [{ type: "text", text }] });
  }

  reply(text: string): this {
    return this.item("AgentMessage", { content: [{ type: "Text", text }] });
  }

  edit(path: string): this {
    return this.item("FileChange", { changes: { [path]: { type: "add", content: "1\n" } } });
  }

  call(name: string, args: Json, output: Json): this {
    const call_id = randomUUID();
    this.record("response_item", { type: "function_call", call_id, name, arguments: JSON.stringify(args) });
    return this.record("response_item", {
      type: "function_call_output",
      call_id,
      output: JSON.stringify(output),
    });
  }
}

/** A Gemini CLI conversation in the shape that 0.72 writes. */
export class GeminiChat {
  readonly file: string;

  constructor(box: Sandbox, repo: Folder) {
    box.home.write(".gemini/tmp/shop/.project_root", repo.path);
    this.file = box.home.write(".gemini/tmp/shop/chats/session-1.jsonl", "");
    this.record({ sessionId: "g1", projectHash: "0" });
  }

  record(record: Json): this {
    appendFileSync(this.file, `${JSON.stringify(record)}\n`);
    return this;
  }

  message(type: string, content: unknown, more: Json = {}): this {
    this.record({ id: randomUUID(), timestamp: nextTime(), type, content, ...more });
    return this.record({ $set: { lastUpdated: nextTime() } });
  }

  tool(name: string, args: Json, output = ""): this {
    const result = [{ functionResponse: { response: { output } } }];
    return this.message("gemini", "", {
      toolCalls: [{ id: randomUUID(), name, args, status: "success", result }],
    });
  }
}

/** Every message that recall has, oldest first. */
export async function messagesIn(repo: Folder): Promise<string[]> {
  const hits = await data(repo, "recall", { kind: "message", limit: 1000 });
  return hits.map(({ label, text }) => `${label}: ${text}`).reverse();
}
