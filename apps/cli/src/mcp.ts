// The MCP server's bundle. A client starts it with every conversation, so it holds no command line.

import { flushCompileCache } from "node:module";
import { join } from "node:path";
import { callersFolder } from "@lorepin/clients";
import type { Env } from "@lorepin/core-store";
import { type ServerOptions, serveOverStdio } from "@lorepin/mcp-server";
import { PROMPTS, SCHEMAS, SERVER_INSTRUCTIONS, toolsWith } from "@lorepin/workflows/tools";
import manifest from "../package.json" with { type: "json" };

export async function serverOptions(cwd: string, env: Env, toolsets: string[]): Promise<ServerOptions> {
  return {
    host: () => ({ cwd: callersFolder(cwd, env), env, schemas: SCHEMAS }),
    version: manifest.version,
    instructions: SERVER_INSTRUCTIONS,
    operations: await toolsWith(toolsets, join(__dirname, "../bin/lorepin.cjs")),
    prompts: PROMPTS,
  };
}

export async function serve(cwd: string, toolsets: string[] = []): Promise<void> {
  serveOverStdio(await serverOptions(cwd, process.env, toolsets));
  // Node saves compiled code at exit, but clients end a server with a signal.
  setTimeout(flushCompileCache, 1000).unref();
}
