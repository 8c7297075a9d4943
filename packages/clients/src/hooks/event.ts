// Hooks run at every event in every folder, so this folder and each client's `hooks.ts` import no library.
import type { JsonObject } from "../json.ts";

/** The session id of the start event that `doctor` sends. The hook answers it and stores nothing. */
export const PROBE_SESSION = "lorepin-doctor";

export interface EventOrigin {
  /** The client that sent the event. It may have run a hook from another client's settings. */
  client: string;
  cwd: string;
  /** The folders of an editor's workspace. */
  roots: string[];
}

/** A conversation started, finished a turn or ended. */
export type HookEvent = EventOrigin & { sessionId: string; transcript: string } & (
    | { type: "start"; source: string }
    | { type: "turn-end" }
    | { type: "end"; reason: string }
  );

/** A whole file is about to be read or replaced. `reader` is the `agentKey` of the agent that asks. */
export type FileEvent = EventOrigin & {
  type: "file";
  action: "read" | "write";
  reader: string;
  file: string;
  /** For a read with a range: the number of lines, counted from the first. */
  lines?: number;
};

/** A tool has read or changed a file, or run a command. `name` is the client's name for the event. */
export type ToolEvent = EventOrigin & {
  type: "tool";
  name: string;
  session: string;
  agent: string;
} & ToolUse;

export type CommandResult = { output: string; exitCode: number | undefined };

/** `seen` is how much of the file the agent now knows. Only clients that send `FileEvent`s set it. */
export type ToolUse =
  { files: string[]; isEdit: boolean; seen?: "part" | "whole" } | ({ command: string } & CommandResult);

/** Any event that a client sends to a hook. */
export type ClientEvent = HookEvent | FileEvent | ToolEvent;

/** What a hook answers: `context` goes to the model and `warning` to the user. */
export type HookReply = { context?: string; warning?: string };

/** What one client sends to a hook, and what it expects back. */
export interface HookDialect {
  id: string;
  /** Whether this client sent the input to a hook that was installed for the client `installedFor`. */
  isSender?(payload: JsonObject, installedFor: string): boolean;
  /** Returns `undefined` for an event that Lorepin does not handle. */
  parse(payload: JsonObject): ClientEvent | undefined;
  /** The default is `standardOutput`. */
  output?(eventName: string, reply: HookReply): object;
  /** The variable that holds the folder where the conversation was started. */
  projectVariable?: string;
}

/** Identifies a conversation's main agent, or one of its subagents. */
export const agentKey = ({ session, agent }: { session: string; agent: string }): string =>
  `${session} ${agent}`.trim();
