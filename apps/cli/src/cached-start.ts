// Starts what agents wait for: the MCP server, and the commands that replace grep. Like a hook, each keeps its bytecode.
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { McpOptions } from "./mcp.ts";
import { withCachedBundle } from "./sibling.ts";

/** By then a client has listed the tools, so the bytecode has all that a start needs. */
const SERVER_STARTED_MS = 1000;

export const run = (command: string): Promise<void> =>
  withCachedBundle<typeof import("./main.ts")>("lorepin", command, ({ main }) => main(process));

export const serve = (options: McpOptions): Promise<void> =>
  withCachedBundle<typeof import("./mcp.ts")>("mcp", "mcp", async (bundle) => {
    await bundle.serve(options);
    // Clients end a server with a signal, so the bytecode cannot wait for the exit.
    await Promise.race([
      setTimeout(SERVER_STARTED_MS, undefined, { ref: false }),
      once(process, "beforeExit"),
    ]);
  });
