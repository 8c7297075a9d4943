import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, isSamePath, quotedWords, quoteWord } from "@lorepin/core-store/internal";
import { HOOK_TOOL } from "../hooks/event.ts";
import { asObject, type JsonObject } from "../json.ts";
import {
  HOOK_TIMEOUT,
  type HookShape,
  hookSetting,
  isOwnServer,
  problemUnlessPlainJson,
  SERVER_NAME,
  scriptRecognizer,
  serverSetting,
} from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { claudeConfigFolder } from "./folders.ts";
import { CLAUDE_CODE } from "./hooks.ts";
import { servedHookInput } from "./served-hooks.ts";
import { tooOldToServe } from "./version.ts";

const hook = (target: InstallTarget, event: string, shape?: Partial<HookShape>): ClientSetting =>
  hookSetting(target, { client: CLAUDE_CODE, event, hasPosixShell: true, ...shape });

/** The name of the plugin's server. */
export const PLUGIN_SERVER = `plugin:${SERVER_NAME}:${SERVER_NAME}`;

const GUARD_FLAG = " --read-guard";
/** A program, the hook's script and the client's id. */
const PLAIN_HOOK_WORDS = 3;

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

/** A hook that gives cues. It is a command or is served, and an install turns either into the other. */
function cueHook(
  target: InstallTarget,
  server: string,
  event: string,
  shape?: Partial<HookShape>,
): ClientSetting {
  const command = hook(target, event, shape);
  if (target.root && !target.servesHooks) return command;
  const served = { type: "mcp_tool", server, tool: HOOK_TOOL, input: servedHookInput(event) };
  const isServed = (found: unknown): boolean =>
    (["type", "server", "tool"] as const).every((name) => asObject(found)[name] === served[name]);
  return {
    ...command,
    ...(target.servesHooks && {
      label: `${event} hook: answered by the MCP server`,
      value: { ...served, timeout: HOOK_TIMEOUT },
    }),
    isOurs: (found) => isServed(found) || command.isOurs(found),
    programs: (found) => (isServed(found) ? [] : (command.programs?.(found) ?? [])),
    update(found) {
      const {
        type: _type,
        command: line,
        server: _server,
        tool: _tool,
        input: _input,
        ...rest
      } = asObject(found);
      // A command that the user has added words to stays a command.
      const isWrapped = !isServed(found) && quotedWords(String(line)).length > PLAIN_HOOK_WORDS;
      if (target.servesHooks && !isWrapped) return { ...served, ...rest };
      return isServed(found) ? { ...asObject(command.value), ...rest } : command.update?.(found);
    },
  };
}

/** Adds the PowerShell tool to the tools that earlier releases matched. */
const matching = (formerMatcher: string): Partial<HookShape> => ({
  matcher: formerMatcher.replace("Bash", "Bash|PowerShell"),
  formerMatcher,
});

/**
 * Lorepin's hooks for Claude Code. `server` is the MCP server's name, which is longer in a plugin. No hook gives cues
 * before a tool: as a command it would start Node for each call, and served it warns the user if the server is absent.
 */
export const claudeHooks = (target: InstallTarget, server = SERVER_NAME): ClientSetting[] => [
  // PreCompact is not needed, because the start that follows a compaction reads the same transcript.
  ...["SessionStart", "Stop", "SessionEnd"].map((event) => hook(target, event)),
  hookBefore(target, "Write"),
  cueHook(
    target,
    server,
    "PostToolUse",
    matching(`Read|Edit|MultiEdit|Write|NotebookEdit|Bash|mcp__${server.replaceAll(":", "_")}__read`),
  ),
  cueHook(target, server, "PostToolUseFailure", matching("Bash")),
  cueHook(target, server, "UserPromptSubmit", { isNewer: true }),
  cueHook(target, server, "SubagentStart", { isNewer: true }),
];

/** A server called lorepin that the user wrote may be another release, or be reached over HTTP. */
export function whyNotServed(env: Env, [, state = {}]: JsonObject[]): string | undefined {
  const server = asObject(state.mcpServers)[SERVER_NAME];
  return server && !isOwnServer(server) ? "the server called lorepin is your own" : tooOldToServe(env, state);
}

const extra = (setting: ClientSetting, isWanted: boolean | undefined): ClientSetting =>
  isWanted ? setting : { ...setting, installMode: isWanted === false ? "remove" : "update-only" };

function statusLineSetting({ launch: { node, cli } }: InstallTarget): ClientSetting {
  const command = [node, cli, "statusline"].map((it) => quoteWord(it)).join(" ");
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

/** `/mcp` turns a server off for one project, and notes that in the user's `.claude.json`. */
const disablesServer =
  (root: string) =>
  ({ projects }: JsonObject): string | undefined => {
    const own = Object.entries(asObject(projects)).filter(([folder]) => isSamePath(folder, root));
    return own
      .flatMap(([, project]) => asObject(project).disabledMcpServers)
      .some((it) => it === SERVER_NAME || it === PLUGIN_SERVER)
      ? "disables Lorepin's server in this project (see /mcp), so Claude Code gets no tools and no cues from it"
      : undefined;
  };

const hasPlugin = ({ enabledPlugins }: JsonObject): boolean =>
  Object.entries(asObject(enabledPlugins)).some(
    ([name, isOn]) => name.startsWith(`${SERVER_NAME}@`) && isOn === true,
  );

/** Claude Code silently ignores `mcpServers` in settings.json. Personal settings stay out of a project's files. */
export function claudeSettingsFiles(target: InstallTarget): SettingsFile[] {
  const { env, root, tools, extras = {} } = target;
  const stateFile = join(env.CLAUDE_CONFIG_DIR || homeFolder(env), ".claude.json");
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
      file: root ? join(root, ".mcp.json") : stateFile,
      settings: [serverSetting(target, { under: "mcpServers", more: { type: "stdio" } })],
    },
    ...(root
      ? [
          { file: join(root, ".claude", "settings.local.json"), settings: [], obstacle, hasPlugin },
          { file: stateFile, settings: [], obstacle: disablesServer(root) },
        ]
      : []),
  ];
}
