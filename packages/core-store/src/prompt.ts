import type { Operation } from "./operation.ts";

/** A slash command. The user types it, so its operation runs at once and needs no tool or permission. */
export interface Prompt {
  name: string;
  description: string;
  /** Runs with no other input than this. Its result comes before `task`. */
  run?: { load(): Promise<Operation>; input?: object };
  /** What the agent is asked to do. */
  task: string;
  /** If the command takes words: what they are, and what the agent is asked to do with them instead. */
  words?: { description: string; task: string };
}
