// The MCP server's bundle. A client starts it with every conversation, so it leaves out the command-line parser.

import { exclusionsAt } from "@lorepin/clients";
import { callersFolder, clientOfMcpName, withCallerOf } from "@lorepin/clients/internal";
import type { Env } from "@lorepin/core-store";
import { keepConnectionsOpen, nativePath } from "@lorepin/core-store/internal";
import { type McpServerOptions, serveOverStdio } from "@lorepin/mcp-server";
import { loadToolset, PROMPTS, SERVER_INSTRUCTIONS, STANDARD_FEATURES } from "@lorepin/sdk";
import { installation } from "./installation.ts";
import { hookAnswerer } from "./served-hooks.ts";
import { tuneV8 } from "./v8-flags.ts";

/** How long a store or an index stays open after a call. */
const IDLE_MS = 15_000;

export interface McpOptions {
  cwd: string;
  env: Env;
  toolsets?: string[];
  /** The folder was named with -C. */
  isFolderFixed: boolean;
  /** False for the plugin, which has slash commands of its own. */
  prompts?: boolean;
}

export async function serverOptions(options: McpOptions): Promise<McpServerOptions> {
  const { cwd, env, toolsets = [], isFolderFixed, prompts = true } = options;
  tuneV8();
  keepConnectionsOpen(IDLE_MS);
  const tools = [...new Set(["default", ...toolsets])].map((it) => loadToolset(STANDARD_FEATURES, it));
  return {
    cwd: nativePath(cwd),
    followsRoots: !isFolderFixed,
    host(folder, meta, clientName) {
      const current = callersFolder(folder, env);
      const agent = { env, clients: [clientOfMcpName(clientName)], folders: [process.cwd()] };
      return {
        cwd: current,
        env: withCallerOf(meta, env),
        features: STANDARD_FEATURES,
        installation,
        exclusions: exclusionsAt(current, agent),
      };
    },
    version: installation.version,
    instructions: SERVER_INSTRUCTIONS,
    operations: (await Promise.all(tools)).flat(),
    prompts: prompts ? PROMPTS : [],
  };
}

/** `cached-start.ts` calls this too, with only the required options. */
export async function serve(options: McpOptions): Promise<void> {
  serveOverStdio({ ...(await serverOptions(options)), answerHook: hookAnswerer(options.env) });
}
