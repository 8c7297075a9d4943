// For a client that has no hook commands, Lorepin writes a plugin that starts the hook with standard events.

import { badFile, quoteWord } from "@lorepin/core-store/internal";
import { HOOK_TIMEOUT, SERVER_NAME } from "./hook-and-server.ts";
import { blankReceipt, type FilePlan, type SettingChange, type SettingsSyntax } from "./plan.ts";
import type { ClientSetting, InstallTarget } from "./setting.ts";

export const PLUGIN_NAME = `${SERVER_NAME}.js`;

const HEADER =
  "// Lorepin's plugin. `lorepin install` writes this file anew, and `lorepin uninstall` deletes it.";

/** npm installs `lorepin` as a batch file on Windows, which only a shell can start. */
const SHARED_CODE = `
// Resolves to the hook's answer. If Lorepin is missing or late, the agent goes on without one.
function hook(event, timeout = ${HOOK_TIMEOUT * 1000}) {
  const [program, ...args] = COMMAND;
  const shell = program === "lorepin" && process.platform === "win32";
  const options = { timeout: Math.max(1, timeout), shell, windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile(shell ? COMMAND.join(" ") : program, shell ? [] : args, options, (error, stdout) => {
      const answer = !error && stdout.startsWith("{") ? JSON.parse(stdout) : {};
      resolve({ context: answer.hookSpecificOutput?.additionalContext, warning: answer.systemMessage });
    });
    // A hook that has ended takes no more input.
    child.stdin?.on("error", () => {}).end(JSON.stringify(event));
  });
}
`;

/** The first line of an AGENTS.md that Lorepin creates beside a CLAUDE.md. */
export const SEE_CLAUDE_MD = "Read CLAUDE.md too: it has this project's instructions.";

/** For a client that loads CLAUDE.md only while there is no AGENTS.md. */
export const CLAUDE_MD_CODE = `
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

// Returns the CLAUDE.md that the client no longer loads, if Lorepin has put an AGENTS.md beside it.
function hiddenInstructions(folder) {
  const [agents, claude] = ["AGENTS.md", "CLAUDE.md"].map((name) => join(folder, name));
  if (existsSync(agents) && existsSync(claude) && readFileSync(agents, "utf8").startsWith(${JSON.stringify(SEE_CLAUDE_MD)}))
    return "Instructions from " + claude + ":\\n" + readFileSync(claude, "utf8");
  return dirname(folder) === folder || existsSync(join(folder, ".git")) ? undefined : hiddenInstructions(dirname(folder));
}
`;

function commandIn(source: unknown): string[] {
  const words =
    String(source)
      .match(/^const COMMAND = .*/m)?.[0]
      .match(/"(?:[^"\\]|\\["\\])*"/g) ?? [];
  return words.map((word) => word.slice(1, -1).replace(/\\(.)/g, "$1"));
}

/** A plugin, as the one setting of its file. `code` is the client's part, which calls `hook`. */
export function pluginSetting({ launch, root }: InstallTarget, client: string, code: string): ClientSetting {
  const command = root ? ["lorepin", "hook", client] : [launch.node, launch.hook, client];
  const start = `import { execFile } from "node:child_process";\n\nconst COMMAND = ${JSON.stringify(command)};`;
  return {
    kind: "hook",
    label: `plugin: ${command.map((it) => quoteWord(it)).join(" ")}`,
    path: [],
    value: `${HEADER}\n${start}\n${SHARED_CODE}${code}`,
    isOurs: (found) => String(found).includes(HEADER),
    ...(!root && { programs: (found) => commandIn(found).slice(0, 2) }),
    // `doctor` starts only what an install would write, and says if the file holds anything else.
    starts() {
      const [program = "", ...args] = command;
      return { command: program, args, env: {} };
    },
  };
}

function planOf(
  file: string,
  before: string | undefined,
  after: string | undefined,
  changes: SettingChange[],
): FilePlan {
  return { file, before, after, changes, receipt: blankReceipt() };
}

export const pluginSyntax: SettingsSyntax = {
  install({ file, settings: [plugin] }, before) {
    // Git may have checked the file out with other line ends.
    if (!plugin || before?.replace(/^\ufeff|\r/g, "") === plugin.value)
      return planOf(file, before, before, []);
    const { kind, label, value, isOurs, programs } = plugin;
    if (before === undefined) return planOf(file, before, String(value), [{ action: "add", kind, label }]);
    if (!isOurs(before))
      throw badFile(`${file} is a plugin that Lorepin did not write.`, "Rename it and try again.");
    return planOf(file, before, String(value), [
      { action: "update", kind, label, replaces: programs?.(before) },
    ]);
  },
  uninstall: ({ file, settings: [plugin] }, before) =>
    plugin?.isOurs(before)
      ? planOf(file, before, undefined, [{ action: "remove", kind: plugin.kind, label: plugin.label }])
      : planOf(file, before, before, []),
  read: () => ({}),
  find: (text, _file, plugin) => (plugin.isOurs(text) ? text : undefined),
};
