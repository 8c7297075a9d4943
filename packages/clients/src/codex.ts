import { readdirSync } from "node:fs";
import { join } from "node:path";
import { homeFolder, ifExists } from "@lorepin/core-store";
import type { Client } from "./client.ts";

export const codex: Client = {
  id: "codex",
  name: "Codex",
  // Rollouts of all projects are filed together, by day.
  transcriptFolders(env) {
    const sessions = join(env.CODEX_HOME || join(homeFolder(env), ".codex"), "sessions");
    const entries = ifExists(() => readdirSync(sessions, { recursive: true, withFileTypes: true })) ?? [];
    return [...new Set(entries.filter((entry) => entry.isFile()).map((entry) => entry.parentPath))];
  },
};
