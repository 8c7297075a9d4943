import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Env, homeFolder, ifExists } from "@lorepin/core-store";
import type { Client, Setting, SettingsFile, Target } from "../client.ts";
import { type Fields, fields } from "../fields.ts";
import {
  HOOK_TIMEOUT,
  hookSetting,
  SERVER,
  serverSetting,
  shellWord,
  startedBy,
  unlessPlainJson,
} from "./entries.ts";

const ID = "claude-code";
/** Longer folder names are cut here and given a hash. */
const SLUG_LENGTH = 200;

export const configFolder = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");

/** SessionEnd would get only 1.5 seconds by default. */
const hook = (target: Target, event: string, matcher?: string): Setting =>
  hookSetting(target, {
    client: ID,
    event,
    matcher,
    more: { timeout: HOOK_TIMEOUT },
    isGrouped: true,
    hasPosixShell: true,
  });

const GUARD_FLAG = " --read-guard";

/** Two of Lorepin's hooks can stand before a tool, and the flag tells them apart in the settings. */
function hookBefore(target: Target, tool: "Read" | "Write"): Setting {
  const own = hook(target, "PreToolUse", tool);
  const hasFlag = (found: unknown): boolean => String(fields(found).command).includes(GUARD_FLAG);
  const isGuard = tool === "Read";
  const setting = { ...own, isOurs: (found: unknown) => own.isOurs(found) && hasFlag(found) === isGuard };
  if (!isGuard) return setting;
  const value = { ...fields(own.value), command: fields(own.value).command + GUARD_FLAG };
  return { ...setting, value, kind: "readGuard", label: `read guard, a ${own.label}${GUARD_FLAG}` };
}

/** `server` is what the client calls Lorepin's, which is longer in a plugin. */
export const claudeHooks = (target: Target, server = SERVER): Setting[] => [
  ...["SessionStart", "Stop", "SessionEnd"].map((event) => hook(target, event)),
  hookBefore(target, "Write"),
  hook(target, "PostToolUse", `Read|Edit|MultiEdit|Write|NotebookEdit|Bash|mcp__${server}__read`),
  hook(target, "PostToolUseFailure", "Bash"),
];

const extra = (setting: Setting, isWanted: boolean | undefined): Setting =>
  isWanted ? setting : { ...setting, wish: isWanted === false ? "remove" : "keep" };

function statusLineSetting({ launch: { node, cli } }: Target): Setting {
  const command = [node, cli, "statusline"].map(shellWord).join(" ");
  return {
    kind: "statusline",
    label: `status line: ${command}`,
    path: [],
    key: "statusLine",
    value: { type: "command", command },
    ...startedBy(node, cli, /lorepin\.cjs["']?$/),
  };
}

/** One rule a tool: a rule for the whole server would also cover any toolset that the user turns on later. */
function permissionSetting(tool: string): Setting {
  const rule = `mcp__${SERVER}__${tool}`;
  return {
    kind: "permission",
    label: `allow rule: ${rule}`,
    path: ["permissions", "allow"],
    value: rule,
    isOurs: (found) => found === rule,
    update: () => rule,
  };
}

const obstacle = ({ disableAllHooks }: Fields, text: string): string | undefined =>
  unlessPlainJson(text.trim(), "has comments or trailing commas, so Claude Code ignores all of it") ??
  (disableAllHooks === true ? "sets disableAllHooks" : undefined);

const hasPlugin = ({ enabledPlugins }: Fields): boolean =>
  Object.entries(fields(enabledPlugins)).some(
    ([name, isOn]) => name.startsWith(`${SERVER}@`) && isOn === true,
  );

/** `mcpServers` in settings.json is ignored without a word. What is personal stays out of a project's files. */
function settingsFiles(target: Target): SettingsFile[] {
  const { env, root, tools, extras = {} } = target;
  const personal = [
    ...tools.map(permissionSetting),
    extra(statusLineSetting(target), extras.statusline),
    extra(hookBefore(target, "Read"), extras.readGuard),
  ];
  return [
    {
      file: join(root ? join(root, ".claude") : configFolder(env), "settings.json"),
      settings: [...claudeHooks(target), ...(root ? [] : personal)],
      obstacle,
      hasPlugin,
    },
    {
      file: root ? join(root, ".mcp.json") : join(env.CLAUDE_CONFIG_DIR || homeFolder(env), ".claude.json"),
      settings: [serverSetting(target, { under: "mcpServers", more: { type: "stdio" } })],
    },
    ...(root
      ? [{ file: join(root, ".claude", "settings.local.json"), settings: [], obstacle, hasPlugin }]
      : []),
  ];
}

const slugOf = (path: string): string =>
  path
    .normalize("NFC")
    .replace(/[^A-Za-z0-9]/g, "-")
    .slice(0, SLUG_LENGTH);

function projectFolders(env: Env, isWanted: (name: string) => boolean): string[] {
  const projects = join(configFolder(env), "projects");
  return (ifExists(() => readdirSync(projects)) ?? []).filter(isWanted).map((name) => join(projects, name));
}

export const claudeCode: Client = {
  id: ID,
  name: "Claude Code",
  program: "claude",
  folders: (env) => [configFolder(env), join(homeFolder(env), ".claude.json")],
  // A folder's name cannot be turned back into a path, so these are only candidates: each file says whose it is.
  transcriptFolders: (env, roots) =>
    projectFolders(env, (name) => roots.some((root) => `${name}-`.startsWith(slugOf(`${root}/`)))),
  memoryFolders(env, roots) {
    const slugs = roots.map(slugOf);
    const isOurs = (name: string): boolean =>
      slugs.some((slug) => name === slug || (slug.length === SLUG_LENGTH && name.startsWith(slug)));
    return projectFolders(env, isOurs).map((folder) => join(folder, "memory"));
  },
  settingsFiles,
  step: {
    project:
      "Claude Code asks each of you once to approve the server, and runs these hooks only when started in the project's root.",
  },
};
