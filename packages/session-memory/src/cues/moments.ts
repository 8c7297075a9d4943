// The moments of a conversation at which features can tell its agent something. Each has its own extension point, so
// that a hook loads only the code for its moment.
import { extensionPoint, type Installation, type Project } from "@lorepin/core-store";
import type { TimeLimit } from "@lorepin/core-store/internal";
import type { Cue, CueRecipient } from "./cue.ts";

/** What every source of cues is given. The project carries the exclusions of the agent's client. */
export interface Moment extends CueRecipient {
  project: Project;
  timeLimit: TimeLimit;
  /** How to start a command that outlives the hook. */
  installation?: Installation;
  /** Receives each error that does not prevent an answer. */
  onError(error: unknown): void;
}

/** The files that a tool is about to read or change, as absolute paths, or the command that it is about to run. */
export type PlannedUse = { files: string[]; isEdit: boolean } | { command: string; cwd: string };

/** Returns cues without recording them: the hook delivers those that the agent has not had. */
export type CueSource<Details = unknown> = (moment: Moment & Details) => Promise<Cue[]>;

/** The user has sent a prompt. A feature's source is in its `prompt-cues.ts`. */
export const promptCues = extensionPoint<CueSource<{ prompt: string }>>("prompt cues");

/** A subagent starts. A feature's source is in its `subagent-cues.ts`. */
export const subagentCues = extensionPoint<CueSource>("subagent cues");

/**
 * A tool is about to run. A feature's source is in its `before-tool-cues.ts`. The hook after a tool calls it too, since
 * not every client has a hook before one, and an agent reads what either says together with the tool's result.
 */
export const beforeToolCues = extensionPoint<CueSource<{ use: PlannedUse }>>("before-tool cues");
