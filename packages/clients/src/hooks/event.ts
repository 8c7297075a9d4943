// Hooks run at every event in every folder, so this folder and each client's `hooks.ts` import no library.
import type { JsonObject } from "../json.ts";

/** The session id of the start event that `doctor` sends. The hook answers it and stores nothing. */
export const PROBE_SESSION = "lorepin-doctor";

/** The MCP tool that a client calls to have the server answer a hook. It is not listed, so no model sees it. */
export const HOOK_TOOL = "hook";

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
  /** The same call, for the cues that come with it unless it is declined. */
  planned: BeforeToolEvent;
};

/** `name` is the client's name for the event. `agent` is a subagent's id, and empty for the main agent. */
type AgentEvent = EventOrigin & { name: string; session: string; agent: string };

/** A prompt has been sent. The client may have written some or all of it, which `typedPrompt` takes out. */
export type PromptEvent = AgentEvent & { type: "prompt"; prompt: string };

export type SubagentEvent = AgentEvent & { type: "subagent" };

/** What a tool is called with: the files that it reads or changes, or the command that it runs. */
export type ToolCall = { files: string[]; isEdit: boolean } | { command: string };

export type BeforeToolEvent = AgentEvent & { type: "before-tool" } & ToolCall;

/** A tool has read or changed a file, or run a command. */
export type ToolEvent = AgentEvent & { type: "tool" } & ToolUse;

/** A moment at which an agent can be given cues. */
export type CueEvent = PromptEvent | SubagentEvent | BeforeToolEvent | ToolEvent;

export type CommandResult = { output: string; exitCode: number | undefined };

/** `seen` is how much of the file the agent now knows. Only clients that send `FileEvent`s set it. */
export type ToolUse =
  { files: string[]; isEdit: boolean; seen?: "part" | "whole" } | ({ command: string } & CommandResult);

/** Any event that a client sends to a hook. */
export type ClientEvent = HookEvent | FileEvent | CueEvent;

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
  /** The client does not show the user the `warning` of a hook that lets the turn go on. */
  hidesWarnings?: boolean;
  /** The variable that holds the folder where the conversation was started. */
  projectVariable?: string;
}

/** Identifies a conversation's main agent, or one of its subagents. */
export const agentKey = ({ session, agent }: { session: string; agent: string }): string =>
  `${session} ${agent}`.trim();
