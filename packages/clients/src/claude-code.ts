import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Env, homeFolder, ifExists } from "@lorepin/core-store";
import type { Client, Launch, Setting } from "./client.ts";

const ID = "claude-code";
const SERVER = "lorepin";
/** In seconds. A hook stops itself well before, and SessionEnd would get only 1.5 by default. */
const HOOK_TIMEOUT = 5;
/** Longer folder names are cut here and given a hash. */
const SLUG_LENGTH = 200;

/** By event, the tools after which there may be a cue. */
const CUED = {
  PostToolUse: `Read|Edit|MultiEdit|Write|NotebookEdit|Bash|mcp__${SERVER}__read`,
  PostToolUseFailure: "Bash",
};

export const configFolder = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");

/** Claude Code runs hooks with a POSIX shell, which on Windows is Git's. */
const shellWord = (word: string): string =>
  /^[\w/.@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The words of a command as they were typed, and where our script stands among them. The user may have added more. */
function wordsOf(found: unknown, script: RegExp): { words: string[]; at: number } {
  const words = [...(String(fields(found).command).match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? [])];
  return { words, at: words.findIndex((word) => script.test(word)) };
}

const unquote = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");

const fields = (found: unknown): Record<string, unknown> => ({ ...(found as object) });

/** How to know and renew a setting whose `command` starts one of our scripts. */
function startedBy(
  node: string,
  script: string,
  pattern: RegExp,
): Pick<Setting, "isOurs" | "programs" | "update"> {
  return {
    isOurs: (found) => wordsOf(found, pattern).at > 0,
    programs(found) {
      const { words, at } = wordsOf(found, pattern);
      return words.slice(at - 1, at + 1).map(unquote);
    },
    update(found) {
      const { words, at } = wordsOf(found, pattern);
      return {
        ...fields(found),
        command: words.toSpliced(at - 1, 2, shellWord(node), shellWord(script)).join(" "),
      };
    },
  };
}

function hookSetting(event: string, { node, hook }: Launch): Setting {
  const command = [node, hook, ID].map(shellWord).join(" ");
  return {
    kind: "hook",
    label: `${event} hook: ${command}`,
    path: ["hooks", event],
    group: "hooks",
    value: { type: "command", command, timeout: HOOK_TIMEOUT },
    ...startedBy(node, hook, /lorepin-hook\.cjs["']?$/),
  };
}

function readGuardSetting(launch: Launch): Setting {
  const hook = hookSetting("PreToolUse", launch);
  return {
    ...hook,
    kind: "readGuard",
    label: `read guard, a ${hook.label}`,
    groupFields: { matcher: "Read|Write" },
  };
}

const extra = (setting: Setting, isWanted: boolean | undefined): Setting =>
  isWanted ? setting : { ...setting, wish: isWanted === false ? "remove" : "keep" };

function statusLineSetting({ node, cli }: Launch): Setting {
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

function serverSetting({ node, cli }: Launch): Setting {
  const argsOf = (found: unknown): unknown[] => [fields(found).args].flat();
  return {
    kind: "server",
    label: `MCP server "${SERVER}": ${[node, cli, "mcp"].map(shellWord).join(" ")}`,
    path: ["mcpServers"],
    key: SERVER,
    value: { type: "stdio", command: node, args: [cli, "mcp"] },
    isOurs: (found) => String(argsOf(found)[0]).endsWith("lorepin.cjs"),
    programs: (found) => [fields(found).command, argsOf(found)[0]].map(String),
    update: (found) => ({ ...fields(found), command: node, args: [cli, ...argsOf(found).slice(1)] }),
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

function obstacle(text: string): string | undefined {
  try {
    return JSON.parse(text.trim()).disableAllHooks === true ? "sets disableAllHooks" : undefined;
  } catch {
    return "has comments or trailing commas, so Claude Code ignores all of it";
  }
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
  // A folder's name cannot be turned back into a path, so these are only candidates: each file says whose it is.
  transcriptFolders: (env, roots) =>
    projectFolders(env, (name) => roots.some((root) => `${name}-`.startsWith(slugOf(`${root}/`)))),
  memoryFolders(env, roots) {
    const slugs = roots.map(slugOf);
    const isOurs = (name: string): boolean =>
      slugs.some((slug) => name === slug || (slug.length === SLUG_LENGTH && name.startsWith(slug)));
    return projectFolders(env, isOurs).map((folder) => join(folder, "memory"));
  },
  // `mcpServers` in settings.json is ignored without a word; the client reads it from .claude.json alone.
  settingsFiles: (env, launch, tools, extras = {}) => [
    {
      file: join(configFolder(env), "settings.json"),
      settings: [
        ...["SessionStart", "Stop", "SessionEnd"].map((event) => hookSetting(event, launch)),
        ...Object.entries(CUED).map(([event, matcher]) => ({
          ...hookSetting(event, launch),
          groupFields: { matcher },
        })),
        ...tools.map(permissionSetting),
        extra(statusLineSetting(launch), extras.statusline),
        extra(readGuardSetting(launch), extras.readGuard),
      ],
      obstacle,
    },
    {
      file: join(env.CLAUDE_CONFIG_DIR || homeFolder(env), ".claude.json"),
      settings: [serverSetting(launch)],
    },
  ],
};
