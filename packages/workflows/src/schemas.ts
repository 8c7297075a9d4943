import type { Schema } from "@lorepin/core-store";
import { gitSchema } from "@lorepin/git-tracker";
import { sessionsSchema } from "@lorepin/session-memory";
import { summarizerSchema } from "@lorepin/summarizer/schema";
import { vaultSchema } from "./obsidian/schema.ts";

/** Every feature's tables, so that they are checked and migrated together. */
export const SCHEMAS: Schema[] = [gitSchema, sessionsSchema, summarizerSchema, vaultSchema];
