// The layers of Claude Code's settings. Their deny and ask lists add up, and no allow rule overrides them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { badFile, homeFolder, ifExists, oneLine } from "@lorepin/core-store/internal";
import parsers from "../exclusions/parsers.cjs";
import { type ExclusionSource, excludeAllOnError, type Matcher, readRules } from "../exclusions/rules.ts";
import { asObject } from "../json.ts";
import { parsePid } from "../pid.ts";
import { claudeConfigFolder, claudeCurrentFolder } from "./folders.ts";
import { CLAUDE_CODE } from "./hooks.ts";
import { type RuleBases, readRuleMatchers } from "./read-rules.ts";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** The name of a list, or a byte that shows UTF-16. */
const MAY_HAVE_RULES = /\b(?:deny|ask)\b|\0/;

function rulesIn(settings: unknown, list: "deny" | "ask", file: string): string[] {
  const rules = [asObject(asObject(settings).permissions)[list] ?? []].flat();
  if (rules.every((rule) => typeof rule === "string")) return rules;
  throw badFile(`permissions.${list} in ${file} is not a list of rules.`, "Write each rule as a string.");
}

/** Lorepin cannot ask the user, so an ask rule excludes a file as a deny rule does. */
const settingsFile = (file: string, bases: RuleBases): Matcher[] =>
  readRules(file, MAY_HAVE_RULES, (text) => {
    const settings = parsers().parseJsoncValue(text, file);
    return (["deny", "ask"] as const).flatMap((list) =>
      readRuleMatchers(
        rulesIn(settings, list, file),
        bases,
        (rule) => `is excluded by the ${list} rule \`${oneLine(rule)}\` in ${oneLine(file)}`,
      ),
    );
  });

function managedSettings(folder: string, bases: RuleBases): Matcher[] {
  const dropIns = join(folder, "managed-settings.d");
  return excludeAllOnError(dropIns, () => {
    const names = (ifExists(() => readdirSync(dropIns)) ?? []).filter((name) => /^[^.].*\.json$/.test(name));
    const files = [join(folder, "managed-settings.json"), ...names.map((name) => join(dropIns, name))];
    return files.flatMap((file) => settingsFile(file, bases));
  });
}

export const claudeCodeExclusions: ExclusionSource = {
  id: CLAUDE_CODE,
  // Claude Code's shell commands get no CLAUDE_PROJECT_DIR, so its current folder counts too.
  startFolders: (env) =>
    [env.CLAUDE_PROJECT_DIR, claudeCurrentFolder(env, parsePid(env.CLAUDE_PID) ?? process.ppid)].flatMap(
      (it) => it || [],
    ),
  inFolder(folder, env) {
    const bases = { cwd: folder, settings: folder, home: homeFolder(env) };
    return ["settings.json", "settings.local.json"].flatMap((name) =>
      settingsFile(join(folder, ".claude", name), bases),
    );
  },
  inherited(folder, env, root) {
    const bases = { cwd: folder, settings: folder, home: homeFolder(env) };
    const user = claudeConfigFolder(env);
    const managed = [MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code"].concat(
      env.CLAUDE_CODE_MANAGED_SETTINGS_PATH || [],
    );
    return [
      ...managed.flatMap((it) => managedSettings(it, bases)),
      // The client keeps a copy here of the settings that an organisation's server sends.
      ...settingsFile(join(user, "remote-settings.json"), bases),
      ...settingsFile(join(user, "settings.json"), { ...bases, settings: user }),
      // Local settings are stored at the root, wherever the client was started.
      ...(folder === root ? [] : settingsFile(join(root, ".claude", "settings.local.json"), bases)),
    ];
  },
};
