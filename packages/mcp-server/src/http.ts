import { type Listening, type ListenOptions, listen, requireToken } from "@lorepin/http";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { createServer, type ServerOptions } from "./index.ts";

export const MCP_PATH = "/mcp";

/** Streamable HTTP. It keeps no sessions, so a client goes on after a restart without noticing. */
export function serveOverHttp(
  options: ServerOptions,
  door: ListenOptions & { token: string },
): Promise<Listening> {
  const handler = createMcpHandler(() => createServer(options));
  const routes = new Hono().use(requireToken(door.token)).all(MCP_PATH, (c) => handler.fetch(c.req.raw));
  return listen(routes, door);
}
