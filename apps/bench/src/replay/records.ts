// The shapes of Claude Code's and Codex's transcripts, as far as the replay reads them. Nothing in this folder uses
// Lorepin's own readers, so that a mistake of theirs cannot also be in the truth that they are scored against.

interface Replacement {
  old_string?: string;
  new_string?: string;
}

export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: Replacement & {
    file_path?: string;
    notebook_path?: string;
    command?: string;
    run_in_background?: boolean;
    content?: string;
    edits?: Replacement[];
  };
  tool_use_id?: string;
  content?: Content;
  is_error?: boolean;
}

export type Content = string | Block[];

export interface CodexPayload {
  type?: string;
  cwd?: string;
  git?: { commit_hash?: string; branch?: string };
  source?: { subagent?: unknown };
  message?: string;
  name?: string;
  call_id?: string;
  input?: string;
  arguments?: string;
  output?: Content;
  success?: boolean;
  changes?: Record<string, unknown>;
}

export interface TranscriptRecord {
  type?: string;
  timestamp?: string;
  payload?: CodexPayload;
  uuid?: string;
  cwd?: string;
  gitBranch?: string;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isSidechain?: boolean;
  message?: { content?: Content };
  data?: { type?: string; message?: TranscriptRecord };
}

export interface Line {
  text: string;
  record: TranscriptRecord;
  /** NaN for a record without a time. */
  at: number;
}

/** Publishers redact their transcripts by pattern, which leaves some lines that are not JSON. Those are skipped. */
export function linesOf(transcript: string): Line[] {
  return transcript.split("\n").flatMap((text) => {
    try {
      const record: TranscriptRecord = JSON.parse(text);
      return [{ text, record, at: Date.parse(record.timestamp ?? "") }];
    } catch (error) {
      if (error instanceof SyntaxError) return [];
      throw error;
    }
  });
}

export const transcriptOf = (lines: Line[]): string => lines.map(({ text }) => `${text}\n`).join("");

export const blocksOf = (content: Content = []): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

export const textOf = (content?: Content): string =>
  blocksOf(content)
    .map(({ text }) => text ?? "")
    .join("\n");

/** Some versions of Claude Code nest a subagent's messages in their parent's transcript. */
export const subagentRecordIn = ({ data }: TranscriptRecord): TranscriptRecord | undefined =>
  data?.type === "agent_progress" ? data.message : undefined;
