// Builds the two settings that every client has, in its own shape: a hook and the MCP server.

import { lineCall, nativePath, quotedWords, quoteWord, unquoteWord } from "@lorepin/core-store/internal";
import { asObject } from "../json.ts";
import type { ClientSetting, InstallTarget, StartCommand } from "./setting.ts";

export const SERVER_NAME = "lorepin";
/** In seconds. A hook stops itself well before this limit. */
export const HOOK_TIMEOUT = 5;

const commandOf = (found: unknown): string => String(asObject(found).command);

/** The words of a setting's command, and the index of our script. The user may have added words. */
function wordsOf(found: unknown, script: RegExp): { words: string[]; at: number } {
  const words = quotedWords(commandOf(found));
  return { words, at: words.findIndex((word) => script.test(word)) };
}

type Recognizer = Pick<ClientSetting, "isOurs" | "programs" | "update">;

/** Recognises and updates a setting whose `command` runs one of our scripts. */
export function scriptRecognizer(node: string, script: string, pattern: RegExp): Recognizer {
  return {
    isOurs: (found) => wordsOf(found, pattern).at > 0,
    programs(found) {
      const { words, at } = wordsOf(found, pattern);
      return words
        .slice(at - 1, at + 1)
        .map(unquoteWord)
        .map(nativePath);
    },
    update(found) {
      const { words, at } = wordsOf(found, pattern);
      // Earlier releases put PowerShell's `&` before the command, which other shells refuse.
      const from = at === 2 && words[0] === "&" ? 0 : at - 1;
      const command = words.toSpliced(from, at + 1 - from, quoteWord(node), quoteWord(script)).join(" ");
      return { ...asObject(found), command };
    },
  };
}

/** A project's setting has no path to update. If it runs anything else, the user wrote it and it is left alone. */
const portable = (starts: (found: unknown) => StartCommand, value: object): Recognizer => ({
  isOurs: (found) => JSON.stringify(starts(found)) === JSON.stringify(starts(value)),
});

/** A hook for a POSIX shell that needs no path. A teammate who does not have Lorepin must see no error at each step. */
export const posixHookLine = (client: string): string =>
  `command -v lorepin >/dev/null || exit 0; lorepin hook ${client}`;

/**
 * A team shares one line, which sh, PowerShell and cmd must all run. No test for a program can be written for all
 * three, so git runs it as an alias, in the sh that git has on every system. With a repository that does not exist,
 * git stays in the folder and reads nothing of the real one. To cmd, `; exit 0` is more arguments, which `:` drops.
 */
function projectHookLine(client: string): string {
  const alias = `!unset GIT_DIR; command -v lorepin >/dev/null && exec lorepin hook ${client}; :`;
  // Cursor, which runs Claude Code's hooks too, appends a here-document. So for sh, git must be the last command.
  const end = client === "cursor" || client === "claude-code" ? "\\;" : ";";
  return `git --git-dir=no-repository -c "alias.start-lorepin-hook=${alias}" start-lorepin-hook ${end} exit 0`;
}

/** Earlier releases wrote the POSIX line alone. If a hook runs anything else, the user wrote it and it is left alone. */
const projectHook = (client: string): Recognizer => ({
  isOurs: (found) => [projectHookLine(client), posixHookLine(client)].includes(commandOf(found)),
  update: (found) => ({ ...asObject(found), command: projectHookLine(client) }),
});

export interface HookShape {
  client: string;
  event: string;
  /** The entry's other fields. The default sets a timeout, without which Claude Code gives SessionEnd only 1.5 seconds. */
  more?: object;
  /** The hook is listed directly, and not inside a group as in Claude Code's settings. */
  isFlat?: boolean;
  matcher?: string;
  formerMatcher?: string;
  /** On Windows the client runs it with Git Bash if that is there, and not with PowerShell. */
  hasPosixShell?: boolean;
  isNewer?: boolean;
}

/** A hook is one shell line and has no `args`, because a client that does not know that field would start a bare Node. */
export function hookSetting(
  { launch: { node, hook }, root, env }: InstallTarget,
  shape: HookShape,
): ClientSetting {
  const { client, event, more = { timeout: HOOK_TIMEOUT }, isFlat, matcher, hasPosixShell, isNewer } = shape;
  const command = root ? projectHookLine(client) : [node, hook, client].map((it) => quoteWord(it)).join(" ");
  const matching = matcher ? { matcher } : {};
  const starts = (found: unknown): StartCommand => {
    const [program, args] = lineCall(commandOf(found), { env, prefersBash: hasPosixShell });
    return { command: program, args, env: {} };
  };
  return {
    kind: "hook",
    label: `${event} hook: ${command}`,
    path: ["hooks", event],
    ...(!isFlat && { group: "hooks", groupFields: matching, formerMatcher: shape.formerMatcher }),
    value: { type: "command", command, ...(isFlat && matching), ...more },
    isNewer,
    starts,
    ...(root ? projectHook(client) : scriptRecognizer(node, hook, /lorepin-hook\.cjs["']?$/)),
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
    label: `MCP server "${SERVER_NAME}": ${[command, ...args].map((it) => quoteWord(it)).join(" ")}`,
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
