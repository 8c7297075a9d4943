// Inputs that operations, config and task files share.

import { oneLine } from "@lorepin/core-store/internal";
import * as z from "zod";
import { TASK_TYPES } from "./queue/task.ts";
import { FORMATS } from "./settings.ts";

export const MAX_TEXT = 100_000;

export const taskId = z.string().trim().min(1).max(100).describe("The task's id, or the start of it");
export const protocolId = z.string().trim().min(1).max(100);
export const typeField = z.enum(TASK_TYPES);
export const formatField = z.enum(FORMATS);
export const agentField = z.string().trim().min(1).max(100);
export const titleField = z.string().max(1000).transform(oneLine).pipe(z.string().min(1, "it is empty"));
export const checkField = z.string().trim().min(1).max(10_000);
export const attemptField = z.int().min(1).optional().describe("Which run, if not the latest");

/** A pair such as "user→default". Since the arrow is hard to type, "->" and ":" are accepted for it. */
export const pairField = z
  .string()
  .trim()
  .max(200)
  .transform((pair) => (pair.includes("→") ? pair : pair.replace(/->|:/, "→")).replace(/\s*→\s*/, "→"))
  .refine((pair) => /^[^→]+→[^→]+$/.test(pair), "write it as who asks and which agent, such as user:default");
