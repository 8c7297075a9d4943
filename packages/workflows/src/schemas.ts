import { automationsSchema } from "@lorepin/automations/schema";
import { clockSchema, type DatedSchema } from "@lorepin/core-store";
import { dispatchSchema } from "@lorepin/dispatch-engine/schema";
import { gitSchema } from "@lorepin/git-tracker";
import { sessionsSchema } from "@lorepin/session-memory";
import { summarizerSchema } from "@lorepin/summarizer/schema";
import { fieldsSchema } from "./exchange/fields.ts";
import { importSchema } from "./import/schema.ts";
import { vaultSchema } from "./obsidian/schema.ts";

/** Every feature's tables, so that they are checked and migrated together. */
export const SCHEMAS: DatedSchema[] = [
  automationsSchema,
  clockSchema,
  dispatchSchema,
  gitSchema,
  importSchema,
  sessionsSchema,
  summarizerSchema,
  vaultSchema,
  // It puts triggers on the tables of those above.
  fieldsSchema,
];
