// The committed files that are made from the source. Run, it writes them; a test holds them against what is there.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { configSchema } from "./config-schema.ts";
import manifest from "./package.json" with { type: "json" };
import { pluginFiles } from "./plugin.ts";
import { commandReference, toolReference } from "./reference.ts";
import { settingsReference } from "./reference-settings.ts";
import { tablesReference } from "./reference-tables.ts";

export const ROOT = join(import.meta.dirname, "../..");

export async function generatedFiles(): Promise<Record<string, string>> {
  const { version, description, license } = manifest;
  return {
    ...(await pluginFiles({ version, description, license })),
    "plugins/claude-code/LICENSE": readFileSync(join(ROOT, "LICENSE"), "utf8"),
    "docs/reference-cli.md": await commandReference(),
    "docs/reference-mcp.md": await toolReference(),
    "docs/reference-settings.md": settingsReference(),
    "docs/reference-tables.md": tablesReference(),
    "docs/config.schema.json": `${JSON.stringify(configSchema(), null, 2)}\n`,
  };
}

if (import.meta.main) {
  for (const [path, text] of Object.entries(await generatedFiles())) {
    mkdirSync(dirname(join(ROOT, path)), { recursive: true });
    writeFileSync(join(ROOT, path), text);
  }
}
