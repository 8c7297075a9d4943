// The settings that all clients have, each in a shape of its own: a hook and the MCP server.

import type { Setting, Start, Target } from "../client.ts";
import { fields } from "../fields.ts";

export const SERVER = "lorepin";
/** In seconds. A hook stops itself well before. */
export const HOOK_TIMEOUT = 5;

export const shellWord = (word: string): string =>
  /^[\w/.@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The words of a command as they were typed, and where our script stands among them. The user may have added more. */
function wordsOf(found: unknown, script: RegExp): { words: string[]; at: number } {
  const words = [...(String(fields(found).command).match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? [])];
  return { words, at: words.findIndex((word) => script.test(word)) };
}

export const unquote = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");

type Recognition = Pick<Setting, "isOurs" | "programs" | "update">;

/** How to know and renew a setting whose `command` starts one of our scripts. */
export function startedBy(node: string, script: string, pattern: RegExp): Recognition {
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

/** It names no path, so there is nothing to renew. One that starts anything else was written by hand, and is the user's. */
const portable = (starts: (found: unknown) => Start, value: object): Recognition => ({
  isOurs: (found) => JSON.stringify(starts(found)) === JSON.stringify(starts(value)),
  update: (found) => found,
});

/** A teammate who does not have Lorepin must see no error at each step. */
const portableHook = (client: string): string =>
  `command -v lorepin >/dev/null || exit 0; lorepin hook ${client}`;

interface HookShape {
  client: string;
  event: string;
  /** The entry's other fields. */
  more: object;
  /** Whether it stands in a group, as in Claude Code's settings. */
  isGrouped: boolean;
  matcher?: string;
  /** On Windows the client runs it with a POSIX shell, and not with PowerShell. */
  hasPosixShell?: boolean;
}

export function hookSetting({ launch: { node, hook }, root }: Target, shape: HookShape): Setting {
  const { client, event, more, isGrouped, matcher, hasPosixShell } = shape;
  const call = process.platform === "win32" && !hasPosixShell ? "& " : "";
  const command = root ? portableHook(client) : call + [node, hook, client].map(shellWord).join(" ");
  const matching = matcher ? { matcher } : {};
  const starts = (found: unknown): Start => ({ line: String(fields(found).command) });
  return {
    kind: "hook",
    label: `${event} hook: ${command}`,
    path: ["hooks", event],
    ...(isGrouped && { group: "hooks", groupFields: matching }),
    value: { type: "command", command, ...(!isGrouped && matching), ...more },
    starts,
    ...(root ? portable(starts, { command }) : startedBy(node, hook, /lorepin-hook\.cjs["']?$/)),
  };
}

interface ServerShape {
  /** The object that holds the servers. */
  under: string;
  more?: object;
  /** After `mcp`, in a project's settings. */
  projectArgs?: string[];
}

export function serverSetting(
  { launch: { node, cli }, root }: Target,
  { under, more, projectArgs = [] }: ServerShape,
): Setting {
  const argsOf = (found: unknown): string[] => [fields(found).args ?? []].flat().map(String);
  const [command = "", ...args] = root ? ["lorepin", "mcp", ...projectArgs] : [node, cli, "mcp"];
  const starts = (found: unknown): Start => ({
    command: String(fields(found).command),
    args: argsOf(found),
    env: fields(fields(found).env) as Record<string, string>,
  });
  const own: Recognition = {
    isOurs: (found) => String(argsOf(found)[0]).endsWith("lorepin.cjs"),
    programs: (found) => [fields(found).command, argsOf(found)[0]].map(String),
    update: (found) => ({ ...fields(found), command: node, args: [cli, ...argsOf(found).slice(1)] }),
  };
  return {
    kind: "server",
    label: `MCP server "${SERVER}": ${[command, ...args].map(shellWord).join(" ")}`,
    path: [under],
    key: SERVER,
    value: { ...more, command, args },
    starts,
    ...(root ? portable(starts, { command, args }) : own),
  };
}

/** The editors fill it in. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: that is their syntax
export const WORKSPACE_FOLDER = "${workspaceFolder}";

/** For a client that reads no more than JSON has. Lorepin itself has read the file, so only such additions can be at fault. */
export function unlessPlainJson(text: string, problem: string): string | undefined {
  try {
    return void JSON.parse(text.trim() ? text : "{}");
  } catch {
    return problem;
  }
}
