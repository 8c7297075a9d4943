import type { Git } from "@lorepin/core-store";
import type * as z from "zod";
import type { ClosedFiles } from "../isolation/closed-files.ts";
import type { Dependency } from "../isolation/dependencies.ts";
import type { Shell } from "../isolation/shell.ts";

/** The most that a tool gives back at once, in characters. */
export const MAX_RESULT = 30_000;

/** Where an agent works, and all that its tools can reach. */
export interface Workplace {
  /** A real path. */
  root: string;
  /** A worktree of its own, and not the user's checkout. */
  isOwn: boolean;
  git: Git;
  closed: ClosedFiles;
  dependencies: Dependency[];
  /** For an agent that has bash. It throws if there is no sandbox. */
  shell: Shell | undefined;
  signal: AbortSignal;
  log(type: string, message: string): void;
  lookUp(tool: "search" | "recall", input: object): Promise<string>;
}

export interface AgentTool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  /** What it throws, the model is told. */
  run(input: z.output<Input>, place: Workplace): string | Promise<string>;
}

export const defineTool = <Input extends z.ZodObject>(tool: AgentTool<Input>): AgentTool => tool;
