import { statSync } from "node:fs";
import { basename } from "node:path";
import type { TranscriptCursor } from "@lorepin/clients";
import { identifyTranscript } from "@lorepin/clients";
import { LorepinError, Store } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import type { Handoff } from "../handoff/handoff.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { SessionRegistry, type SessionRow } from "../sessions/registry.ts";
import { importTranscript, unreadFiles } from "./import-transcript.ts";

function notATranscript(file: string, reason: string): LorepinError {
  return new LorepinError("BAD_FILE", `${file} ${reason}.`, {
    hint: "Give a transcript as its client wrote it, such as a .jsonl file from ~/.claude/projects.",
  });
}

/**
 * Returns the hand-off of one whole conversation, with its subagents, across all its branches. It needs no project:
 * the entries pass through a temporary store, which also merges the files by time in bounded memory.
 */
export async function handoffFromTranscript(file: string): Promise<Handoff & { unreadableLines: number }> {
  const stats = ifExists(() => statSync(file));
  if (!stats?.isFile()) throw notATranscript(file, stats ? "is not a regular file" : "does not exist");
  using store = Store.temporary();
  const registry = new SessionRegistry(store);
  const identity = identifyTranscript(file);
  const id = identity?.sessionId ?? basename(file, ".jsonl");
  registry.add({ id, client: "", worktree: "", root: identity?.cwd ?? "" }, { path: file }, 0);
  const session = registry.get(id) as SessionRow;
  for (const unread of unreadFiles(registry, session, registry.files(id), true))
    await importTranscript(store, session, unread, { worktrees: [] });

  const { client }: Partial<TranscriptCursor> = JSON.parse(registry.files(id)[0]?.cursor ?? "{}");
  if (!client) throw notATranscript(file, "holds no conversation of a coding agent that Lorepin knows");
  const handoff = new HandoffStore(store).buildForSession({ id, client });
  return { ...handoff, unreadableLines: registry.totals().unreadableLines };
}
