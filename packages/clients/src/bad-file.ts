import { LorepinError } from "@lorepin/core-store";

export const badFile = (problem: string, hint: string, cause?: unknown): LorepinError =>
  new LorepinError("BAD_FILE", problem, { hint, cause });
