// Claude Code runs tasks without its settings. If those name a key, a gateway or a cloud, it would use its login in their
// place, and that may be a personal account which the user no longer means to use.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, refusal } from "@lorepin/core-store";
import { ifExists, parseJsoncValue } from "@lorepin/core-store/internal";
import { CLAUDE_BILLING_VARIABLES } from "@lorepin/llm/internal";

interface Settings {
  apiKeyHelper?: unknown;
  env?: Record<string, unknown>;
}

const isSet = (value: unknown): boolean => !/^(?:|0|false|no|off)$/i.test(String(value ?? ""));

/** Returns the name of a setting that replaces the login, or sends it elsewhere than to `url`. */
function otherBillingIn(file: string, url = "https://api.anthropic.com"): string | undefined {
  const text = ifExists(() => readFileSync(file, "utf8")) ?? "";
  const { apiKeyHelper, env } = (parseJsoncValue(text, file) ?? {}) as Settings;
  if (apiKeyHelper) return "apiKeyHelper";
  const address = String(env?.ANTHROPIC_BASE_URL || url);
  if (URL.parse(address)?.origin !== URL.parse(url)?.origin) return "ANTHROPIC_BASE_URL";
  return CLAUDE_BILLING_VARIABLES.find((name) => isSet(env?.[name]));
}

/** Throws if the user's own Claude Code would not use its login in the project at `root`. */
export function requireOwnLogin(configFolder: string, root: string, env: Env, url: string | undefined): void {
  const files = [
    join(configFolder, "settings.json"),
    ...["settings.json", "settings.local.json"].map((name) => join(root, ".claude", name)),
  ];
  // The environment's ANTHROPIC_ variables do not count, since the runner `api` needs them.
  const inEnv = CLAUDE_BILLING_VARIABLES.find((name) => name.startsWith("CLAUDE_") && isSet(env[name]));
  const places = [...files.map((file) => [otherBillingIn(file, url), file]), [inEnv, "the environment"]];
  const [setting, place] = places.find(([name]) => name) ?? [];
  if (setting)
    throw refusal(
      `Claude Code is set up with ${setting} in ${place}. A task cannot use that, and would be billed to Claude Code's own login instead.`,
      "Use the runner api, which takes a key and a gateway, or remove that setting.",
    );
}
