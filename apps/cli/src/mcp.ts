// The MCP server's bundle. A client starts it with every conversation, so it holds no command line.

import { flushCompileCache } from "node:module";
import { join } from "node:path";
import { callersFolder, withCallerOf } from "@lorepin/clients";
import { clientOfMcpName, exclusionsAt } from "@lorepin/clients/exclusions";
import type { Env } from "@lorepin/core-store";
import { type ServerOptions, serveOverStdio } from "@lorepin/mcp-server";
import { PROMPTS, SCHEMAS, SERVER_INSTRUCTIONS, toolsWith } from "@lorepin/workflows/tools";
import manifest from "../package.json" with { type: "json" };

export interface Serving {
  cwd: string;
  env: Env;
  toolsets?: string[];
  /** The folder was named with -C. */
  isPinned?: boolean;
  /** The plugin has slash commands of its own. */
  prompts?: boolean;
}

export async function serverOptions({
  cwd,
  env,
  toolsets = [],
  isPinned,
  prompts = true,
}: Serving): Promise<ServerOptions> {
  return {
    cwd,
    followsRoots: !isPinned,
    host(folder, meta, clientName) {
      const current = callersFolder(folder, env);
      const agent = { env, clients: [clientOfMcpName(clientName)], folders: [process.cwd()] };
      return {
        cwd: current,
        env: withCallerOf(meta, env),
        schemas: SCHEMAS,
        exclusions: exclusionsAt(current, agent),
      };
    },
    version: manifest.version,
    instructions: SERVER_INSTRUCTIONS,
    operations: await toolsWith(toolsets, join(__dirname, "../bin/lorepin.cjs")),
    prompts: prompts ? PROMPTS : [],
  };
}

export async function serve(serving: Serving): Promise<void> {
  serveOverStdio(await serverOptions(serving));
  // Node saves compiled code at exit, but clients end a server with a signal.
  setTimeout(flushCompileCache, 1000).unref();
}
