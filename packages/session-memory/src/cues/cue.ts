export type Reason = "brief" | "note" | "error" | "same-file";

/** Something worth telling an agent at this moment. */
export interface Cue {
  reason: Reason;
  /** What set it off: a file, an earlier fix, or the kind of start. */
  subject: string;
  /** What it tells. None of it is told twice. */
  keys: string[];
  text: string;
}

/** Who is told: a conversation, or one of its subagents, which has a context of its own. */
export interface CueRecipient {
  session: string;
  agent: string;
}

export interface FileUse {
  /** Its whole path. */
  file: string;
  isEdit: boolean;
}

export interface ShellUse {
  command: string;
  cwd: string;
  output: string;
  exitCode: number | undefined;
}
