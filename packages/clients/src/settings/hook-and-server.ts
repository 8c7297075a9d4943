// Builds the two settings that every client has, in its own shape: a hook and the MCP server.

import { asObject } from "../json.ts";
import type { ClientSetting, InstallTarget, StartCommand } from "./setting.ts";

export const SERVER_NAME = "lorepin";
/** In seconds. A hook stops itself well before this limit. */
export const HOOK_TIMEOUT = 5;

/** Quotes a word for a POSIX shell, if it needs quoting. */
export const shellWord = (word: string): string =>
  /^[\w/.@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The words of a command, still quoted. */
export const shellWordsOf = (line: string): string[] => line.match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? [];

/** The words of a setting's command, and the index of our script. The user may have added words. */
function wordsOf(found: unknown, script: RegExp): { words: string[]; at: number } {
  const words = shellWordsOf(String(asObject(found).command));
  return { words, at: words.findIndex((word) => script.test(word)) };
}

/** Removes the shell quoting from a word. */
export const unquoteShellWord = (word: string): string =>
  word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");

type Recognizer = Pick<ClientSetting, "isOurs" | "programs" | "update">;

/** Recognises and updates a setting whose `command` runs one of our scripts. */
export function scriptRecognizer(node: string, script: string, pattern: RegExp): Recognizer {
  return {
    isOurs: (found) => wordsOf(found, pattern).at > 0,
    programs(found) {
      const { words, at } = wordsOf(found, pattern);
      return words.slice(at - 1, at + 1).map(unquoteShellWord);
    },
    update(found) {
      const { words, at } = wordsOf(found, pattern);
      return {
        ...asObject(found),
        command: words.toSpliced(at - 1, 2, shellWord(node), shellWord(script)).join(" "),
      };
    },
  };
}

/** A project's setting has no path to update. If it runs anything else, the user wrote it and it is left alone. */
const portable = (starts: (found: unknown) => StartCommand, value: object): Recognizer => ({
  isOurs: (found) => JSON.stringify(starts(found)) === JSON.stringify(starts(value)),
});

/** A teammate who does not have Lorepin must see no error at each step. */
const portableHook = (client: string): string =>
  `command -v lorepin >/dev/null || exit 0; lorepin hook ${client}`;

export interface HookShape {
  client: string;
  event: string;
  /** The entry's other fields. The default sets a timeout, without which Claude Code gives SessionEnd only 1.5 seconds. */
  more?: object;
  /** The hook is listed directly, and not inside a group as in Claude Code's settings. */
  isFlat?: boolean;
  matcher?: string;
  /** On Windows the client runs it with a POSIX shell, and not with PowerShell. */
  hasPosixShell?: boolean;
  isNewer?: boolean;
}

export function hookSetting(
  { launch: { node, hook }, root }: InstallTarget,
  shape: HookShape,
): ClientSetting {
  const { client, event, more = { timeout: HOOK_TIMEOUT }, isFlat, matcher, hasPosixShell, isNewer } = shape;
  const call = process.platform === "win32" && !hasPosixShell ? "& " : "";
  const command = root ? portableHook(client) : call + [node, hook, client].map(shellWord).join(" ");
  const matching = matcher ? { matcher } : {};
  const starts = (found: unknown): StartCommand => ({ line: String(asObject(found).command) });
  return {
    kind: "hook",
    label: `${event} hook: ${command}`,
    path: ["hooks", event],
    ...(!isFlat && { group: "hooks", groupFields: matching }),
    value: { type: "command", command, ...(isFlat && matching), ...more },
    isNewer,
    starts,
    ...(root ? portable(starts, { command }) : scriptRecognizer(node, hook, /lorepin-hook\.cjs["']?$/)),
  };
}

interface ServerShape {
  /** The object that holds the servers. */
  under: string;
  more?: object;
  /** Arguments that follow `mcp` in a project's settings. */
  projectArgs?: string[];
}

const argsOf = (found: unknown): string[] => [asObject(found).args ?? []].flat().map(String);

/** Whether an install wrote this server into the user's settings. */
export const isOwnServer = (found: unknown): boolean => String(argsOf(found)[0]).endsWith("lorepin.cjs");

export function serverSetting(
  { launch: { node, cli }, root }: InstallTarget,
  { under, more, projectArgs = [] }: ServerShape,
): ClientSetting {
  const [command = "", ...args] = root ? ["lorepin", "mcp", ...projectArgs] : [node, cli, "mcp"];
  const starts = (found: unknown): StartCommand => ({
    command: String(asObject(found).command),
    args: argsOf(found),
    env: asObject(asObject(found).env) as Record<string, string>,
  });
  const own: Recognizer = {
    isOurs: isOwnServer,
    programs: (found) => [asObject(found).command, argsOf(found)[0]].map(String),
    update: (found) => ({ ...asObject(found), command: node, args: [cli, ...argsOf(found).slice(1)] }),
  };
  return {
    kind: "server",
    label: `MCP server "${SERVER_NAME}": ${[command, ...args].map(shellWord).join(" ")}`,
    path: [under],
    key: SERVER_NAME,
    value: { ...more, command, args },
    starts,
    ...(root ? portable(starts, { command, args }) : own),
  };
}

/** A placeholder that Cursor and VS Code replace with the workspace's folder. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: that is their syntax
export const WORKSPACE_FOLDER = "${workspaceFolder}";

/** The server setting of an editor, which has to be told a project's folder. */
export const editorServerSetting = (target: InstallTarget, under: string): ClientSetting =>
  serverSetting(target, { under, more: { type: "stdio" }, projectArgs: ["-C", WORKSPACE_FOLDER] });

/** For a client that reads only strict JSON. The file has been parsed, so only comments and the like fail here. */
export function problemUnlessPlainJson(text: string, problem: string): string | undefined {
  try {
    return void JSON.parse(text.trim() ? text : "{}");
  } catch {
    return problem;
  }
}
