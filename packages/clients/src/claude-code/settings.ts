import { join } from "node:path";
import { homeFolder } from "@lorepin/core-store/internal";
import { asObject, type JsonObject } from "../json.ts";
import {
  type HookShape,
  hookSetting,
  problemUnlessPlainJson,
  SERVER_NAME,
  scriptRecognizer,
  serverSetting,
  shellWord,
} from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { claudeConfigFolder } from "./folders.ts";
import { CLAUDE_CODE } from "./hooks.ts";

const hook = (target: InstallTarget, event: string, shape?: Partial<HookShape>): ClientSetting =>
  hookSetting(target, { client: CLAUDE_CODE, event, hasPosixShell: true, ...shape });

const GUARD_FLAG = " --read-guard";

/** Lorepin can have two PreToolUse hooks, and the flag tells them apart in the settings. */
function hookBefore(target: InstallTarget, tool: "Read" | "Write"): ClientSetting {
  const own = hook(target, "PreToolUse", { matcher: tool });
  const hasFlag = (found: unknown): boolean => String(asObject(found).command).includes(GUARD_FLAG);
  const isGuard = tool === "Read";
  const setting = { ...own, isOurs: (found: unknown) => own.isOurs(found) && hasFlag(found) === isGuard };
  if (!isGuard) return setting;
  const value = { ...asObject(own.value), command: asObject(own.value).command + GUARD_FLAG };
  return { ...setting, value, kind: "readGuard", label: `read guard, a ${own.label}${GUARD_FLAG}` };
}

/** Lorepin's hooks for Claude Code. `server` is the MCP server's name, which is longer in a plugin. */
export const claudeHooks = (target: InstallTarget, server = SERVER_NAME): ClientSetting[] => [
  ...["SessionStart", "Stop", "SessionEnd"].map((event) => hook(target, event)),
  hookBefore(target, "Write"),
  hook(target, "PostToolUse", {
    matcher: `Read|Edit|MultiEdit|Write|NotebookEdit|Bash|mcp__${server}__read`,
  }),
  hook(target, "PostToolUseFailure", { matcher: "Bash" }),
  hook(target, "UserPromptSubmit", { isNewer: true }),
  hook(target, "SubagentStart", { isNewer: true }),
];

const extra = (setting: ClientSetting, isWanted: boolean | undefined): ClientSetting =>
  isWanted ? setting : { ...setting, installMode: isWanted === false ? "remove" : "update-only" };

function statusLineSetting({ launch: { node, cli } }: InstallTarget): ClientSetting {
  const command = [node, cli, "statusline"].map(shellWord).join(" ");
  return {
    kind: "statusline",
    label: `status line: ${command}`,
    path: [],
    key: "statusLine",
    value: { type: "command", command },
    ...scriptRecognizer(node, cli, /lorepin\.cjs["']?$/),
  };
}

/** Each tool gets its own rule, since a rule for the whole server would cover any toolset turned on later. */
function permissionSetting(tool: string): ClientSetting {
  const rule = `mcp__${SERVER_NAME}__${tool}`;
  return {
    kind: "permission",
    label: `allow rule: ${rule}`,
    path: ["permissions", "allow"],
    value: rule,
    isOurs: (found) => found === rule,
  };
}

const obstacle = ({ disableAllHooks }: JsonObject, text: string): string | undefined =>
  problemUnlessPlainJson(text.trim(), "has comments or trailing commas, so Claude Code ignores all of it") ??
  (disableAllHooks === true ? "sets disableAllHooks" : undefined);

const hasPlugin = ({ enabledPlugins }: JsonObject): boolean =>
  Object.entries(asObject(enabledPlugins)).some(
    ([name, isOn]) => name.startsWith(`${SERVER_NAME}@`) && isOn === true,
  );

/** Claude Code silently ignores `mcpServers` in settings.json. Personal settings stay out of a project's files. */
export function claudeSettingsFiles(target: InstallTarget): SettingsFile[] {
  const { env, root, tools, extras = {} } = target;
  const personal = [
    ...tools.map(permissionSetting),
    extra(statusLineSetting(target), extras.statusline),
    extra(hookBefore(target, "Read"), extras.readGuard),
  ];
  return [
    {
      file: join(root ? join(root, ".claude") : claudeConfigFolder(env), "settings.json"),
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
