export type CueReason = "brief" | "note" | "error" | "same-file" | "rule" | "related";

/** Something worth telling an agent at this moment. */
export interface Cue {
  reason: CueReason;
  /** What triggered it: a file, an earlier fix, or the kind of start. */
  subject: string;
  /** One key for each fact in it, so that no fact is told twice. */
  keys: string[];
  text: string;
  /** The text is for the user, and not for the agent. */
  isForUser?: boolean;
}

/** Who is told: a conversation, or one of its subagents, which has a context of its own. */
export interface CueRecipient {
  session: string;
  agent: string;
}

/** An agent's reading or editing of a file. */
export interface FileUse {
  /** The absolute path. */
  file: string;
  isEdit: boolean;
}

/** A command that an agent ran, with its result. */
export interface ShellUse {
  command: string;
  cwd: string;
  output: string;
  exitCode: number | undefined;
}

/** The keys under which a conversation's work is recorded as told, in a few lines or as a whole hand-off. */
export const workKeys = ({ sessionId }: { sessionId: string }): { summary: string; whole: string } => ({
  summary: `work ${sessionId}`,
  whole: `handoff ${sessionId}`,
});
