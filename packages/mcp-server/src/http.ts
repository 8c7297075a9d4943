import { setTimeout } from "node:timers/promises";
import { type ListenOptions, listen, type RunningServer, requireToken } from "@lorepin/http";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { MessageBuffer } from "./incoming.ts";
import { createServer, type McpServerOptions } from "./server.ts";

/** The path that the HTTP server answers on. */
export const MCP_PATH = "/mcp";

const MAX_BYTES = 4 * 2 ** 20;
/** How long the rest of a body that is too large is read, in search of its id. */
const DRAIN_MS = 3000;

async function readBody({ headers, body }: Request): Promise<MessageBuffer> {
  const buffer = new MessageBuffer(MAX_BYTES);
  if (Number(headers.get("content-length")) > MAX_BYTES) buffer.markTooLarge();
  const overflow = Promise.withResolvers<void>();
  const read = async (): Promise<void> => {
    if (buffer.isTooLarge) overflow.resolve();
    for await (const chunk of body ?? []) {
      buffer.write(chunk);
      if (buffer.isTooLarge) overflow.resolve();
    }
  };
  await Promise.race([read(), overflow.promise.then(() => setTimeout(DRAIN_MS, undefined, { ref: false }))]);
  return buffer;
}

/** Serves Streamable HTTP. It keeps no sessions, so a client goes on after a restart without noticing. */
export function serveOverHttp(
  options: McpServerOptions,
  listenOptions: ListenOptions & { token: string },
): Promise<RunningServer> {
  const handler = createMcpHandler(() => createServer(options));
  const post = async (request: Request): Promise<Response> => {
    const body = await readBody(request);
    const checked = body.finish({ allowsBatch: true });
    if ("message" in checked) return handler.fetch(request, { parsedBody: checked.message });
    // The rest of a large body may still be on its way, so that connection is not used again.
    const init = body.isTooLarge ? { status: 413, headers: { connection: "close" } } : { status: 400 };
    return Response.json(checked.response, init);
  };
  const routes = new Hono()
    .use(requireToken(listenOptions.token))
    .post(MCP_PATH, (c) => post(c.req.raw))
    .all(MCP_PATH, (c) => handler.fetch(c.req.raw));
  return listen(routes, listenOptions);
}
