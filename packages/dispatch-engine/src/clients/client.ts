// What a run needs from the user's own coding agent, whichever that is.

import type { AgentConfig } from "../agents.ts";
import type { SandboxPolicy } from "../isolation/policy.ts";
import type { RunOutcome, RunTokens } from "../queue/report.ts";
import type { RunStep } from "../queue/transcript.ts";

/** The tokens of one reply. `hourWrite` is the part of the cache writes that is kept for an hour. */
export type ReplyTokens = RunTokens & { hourWrite?: number };

export interface ClientTask {
  agent: AgentConfig;
  /** The worktree. */
  root: string;
  /** An empty folder for the client's own files, which commands cannot read or write. */
  folder: string;
  policy: SandboxPolicy;
  system: string;
  prompt: string;
  signal: AbortSignal;
  onStep(step: RunStep): void;
  onReply(model: string, tokens: ReplyTokens): void;
}

export interface ClientEnding {
  /** The client's own sum for the run, which may include calls that were no replies. */
  total?: RunTokens;
  /** Set unless the model ended its turn. After an outage the next task would fail too. */
  failure?: { outcome: RunOutcome; reason: string; isOutage?: boolean };
}

/** A client that is installed, recent enough and signed in. */
export interface ConnectedClient {
  /** The client and what pays for it, such as "Claude Code, on your Claude subscription". */
  description: string;
  /** Returns `undefined` if the client chooses. */
  modelFor(agent: AgentConfig): string | undefined;
  /** The client's names for the tools that the agent gets. */
  toolsFor(agent: AgentConfig): string[];
  /** Throws if the client's sandbox lacks something that the agent needs. */
  requireSandbox(agent: AgentConfig): Promise<void>;
  /** Throws `NO_SANDBOX` if the sandbox does not start, and the signal's reason if it is aborted. */
  run(task: ClientTask): Promise<ClientEnding>;
}
