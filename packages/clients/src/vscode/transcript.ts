// A chat is saved as a log, or by older releases as one document. With hooks, Copilot Chat writes a transcript too.

import { dirname, join, parse } from "node:path";
import { asTime, type JsonObject } from "../json.ts";
import { filesIn } from "../transcripts/folders.ts";
import { fromRecords, readDocument, type TranscriptFile } from "../transcripts/format.ts";
import type { TranscriptReader } from "../transcripts/reader.ts";
import { fromSteps, recordsIn, type Step, stepReader } from "../transcripts/steps.ts";
import { replayLog } from "./chat-log.ts";
import { hookTranscriptSteps } from "./hook-transcript.ts";
import { VSCODE } from "./hooks.ts";
import { chatSteps } from "./requests.ts";
import { commonFolder, foldersOf } from "./workspaces.ts";

const CHAT = /[\\/]chatSessions[\\/][^\\/]+\.jsonl?$/;
const HOOK_TRANSCRIPT = /[\\/]GitHub\.copilot-chat[\\/]transcripts[\\/][^\\/]+\.jsonl$/i;

function transcriptOf(file: string, storage: string, startedAt: number, steps: Step[]): TranscriptFile {
  const identity = { sessionId: parse(file).name, cwd: commonFolder(foldersOf(storage)), isSubagent: false };
  return fromSteps(VSCODE, identity, startedAt, steps);
}

function openChat(file: string): TranscriptFile {
  const { state, skipped }: { state?: JsonObject; skipped: number } = file.endsWith(".json")
    ? { state: readDocument(file), skipped: 0 }
    : replayLog(file);
  const unknown = Array<Step>(skipped).fill({ type: "unknown", name: "chat-log-line" });
  if (!state && skipped === 0) return fromRecords(undefined);
  const steps = [...(state ? chatSteps(state) : []), ...unknown];
  return transcriptOf(file, dirname(dirname(file)), asTime(state?.creationDate) || steps[0]?.at || 0, steps);
}

function openHookTranscript(file: string): TranscriptFile {
  const events = recordsIn(file);
  const storage = join(file, "..", "..", "..");
  return transcriptOf(file, storage, asTime(events[0]?.timestamp) || 0, hookTranscriptSteps(events));
}

/** One file for each of a workspace's chats: the one that holds the most. */
export function chatsIn(storage: string): string[] {
  const saved = filesIn(join(storage, "chatSessions"), /\.jsonl?$/).sort();
  const forHooks = filesIn(join(storage, "GitHub.copilot-chat", "transcripts"), /\.jsonl$/);
  return [...new Map([...forHooks, ...saved].map((file) => [parse(file).name, file])).values()];
}

export const vscodeReader: TranscriptReader = {
  ...stepReader(VSCODE),
  formats: [
    { matches: (file) => CHAT.test(file), open: openChat, rank: 2 },
    { matches: (file) => HOOK_TRANSCRIPT.test(file), open: openHookTranscript, rank: 1 },
  ],
};
