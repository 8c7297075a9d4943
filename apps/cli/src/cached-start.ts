// Starts the command line and the MCP server. Like a hook, each keeps its bytecode.
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { McpOptions } from "./mcp.ts";
import { withCachedBundle } from "./sibling.ts";

/** By then a client has listed the tools, so the bytecode has all that a start needs. */
const SERVER_STARTED_MS = 1000;

/** Each of these has a cache of its own, which is quicker to load than a shared one but takes two megabytes. */
const FREQUENT =
  /^(?:status|statusline|brief|focus|todo|open-work|rules|goodbye|remember|notes|recall|related|why|search|refs|read|outline)$/;

export const run = (command = "status"): Promise<void> =>
  withCachedBundle<typeof import("./main.ts")>(
    "lorepin",
    FREQUENT.test(command) ? command : "other",
    ({ main }) => main(process),
  );

export const serve = (options: McpOptions): Promise<void> =>
  withCachedBundle<typeof import("./mcp.ts")>("mcp", "mcp", async (bundle) => {
    await bundle.serve(options);
    // Clients end a server with a signal, so the bytecode cannot wait for the exit.
    await Promise.race([
      setTimeout(SERVER_STARTED_MS, undefined, { ref: false }),
      once(process, "beforeExit"),
    ]);
  });
