import type { Git } from "@lorepin/core-store";
import type * as z from "zod";
import type { ClosedFiles } from "../isolation/closed-files.ts";
import type { InstalledDependency } from "../isolation/dependencies.ts";
import type { SandboxShell } from "../isolation/shell.ts";

/** The most characters that a tool returns at once. */
export const MAX_RESULT = 30_000;

/** The tools that a dispatched agent shares with Lorepin's MCP server. */
export type LookUpTool = "search" | "refs" | "recall";

/** Where an agent works, and all that its tools can reach. */
export interface ToolContext {
  /** A real path. */
  root: string;
  /** Whether `root` is the agent's own worktree, and not the user's checkout. */
  isOwn: boolean;
  git: Git;
  closed: ClosedFiles;
  dependencies: InstalledDependency[];
  /** Set if the agent has the tool bash. It throws if there is no sandbox. */
  shell: SandboxShell | undefined;
  signal: AbortSignal;
  log(type: string, message: string): void;
  lookUp(tool: LookUpTool, input: object): Promise<string>;
}

export interface AgentTool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  /** An error that it throws is sent to the model as the result. */
  run(input: z.output<Input>, context: ToolContext): string | Promise<string>;
}

export const defineTool = <Input extends z.ZodObject>(tool: AgentTool<Input>): AgentTool => tool;
