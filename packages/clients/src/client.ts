import type { Env } from "@lorepin/core-store";
import type { ClientSettings } from "./settings/setting.ts";
import type { TranscriptReader } from "./transcripts/reader.ts";

/** How to tell that a process was started by a client, and by which of its conversations. */
export interface ClientDetection {
  /** Variables that the client sets for its agent's commands, and not in a person's terminal. */
  agentVariables: string[];
  /** A variable that it also sets in a person's terminal, so it only counts when output is not a terminal. */
  terminalVariable?: string;
  /** What its value of the `AI_AGENT` variable starts with. */
  aiAgentPrefix?: string;
  /** The name that it gives itself when it connects to an MCP server. */
  mcpName?: string;
  /** The variable that holds the conversation's id. */
  sessionVariable?: string;
  /** The key in an MCP call's `_meta` that holds the conversation's id. */
  sessionMetaKey?: string;
  /** The variable that holds the client's process id. */
  pidVariable?: string;
  /** The folder that the client with this process id is working in now. */
  currentFolder?(env: Env, pid: number): string | undefined;
}

/** Which instruction files a client loads. */
export interface InstructionFiles {
  /** Each of these that exists. The first is the usual one. */
  always: [string, ...string[]];
  /** This one, only if none of those exists. */
  otherwise?: string;
  /** It also loads a file that one of those names after an `@`. */
  followsImports?: boolean;
}

/** One coding agent. Its hook parser and exclusions are listed separately, to keep the hook bundles small. */
export interface Client extends ClientSettings {
  id: string;
  name: string;
  /** The client is installed if one of these folders exists, or if `program` is on the PATH. */
  folders(env: Env): string[];
  program: string;
  detection: ClientDetection;
  /**
   * The transcripts that may be of conversations begun in, below or above `roots`. A hook passes `since`, and must not
   * wait for other projects' conversations: those that began before that time, or are not among the latest, may be left out.
   * It looks at the disk only through `transcripts/watched.ts`, so that a hook can keep its result.
   */
  findTranscripts(env: Env, roots: string[], since?: number): string[];
  /** Where a conversation's transcript is or will be, for a client whose hooks do not always say. */
  transcriptOf?(env: Env, sessionId: string): string;
  transcriptReader: TranscriptReader;
  /** Its transcripts do not say which branch was checked out. */
  namesNoBranch?: boolean;
  /** Its transcripts may date an action by the start of its turn, so only their last write shows when work ended. */
  hasRoughTimes?: boolean;
  /** A resumed conversation may no longer have the brief that it started with. */
  losesBriefOnResume?: boolean;
  /** Where the client stores its own memories of the checkouts at `roots`. */
  memoryFolders?(env: Env, roots: string[]): string[];
}
