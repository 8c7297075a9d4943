// Node's own client: `fetch` refuses some ports that services use, and would add to an idle daemon's memory.
import type { IncomingMessage } from "node:http";

export interface Request {
  signal: AbortSignal;
  /** With a body it is a POST of JSON. */
  body?: object;
  headers?: Record<string, string>;
}

/** It follows no redirect and reads no body. */
export async function send(
  url: URL,
  { signal, body, headers }: Request,
): Promise<{ status: number; retryAfterMs: number }> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const all = { "user-agent": "lorepin", ...(body && { "content-type": "application/json" }), ...headers };
  const outgoing = request(url, { method: body ? "POST" : "GET", headers: all, signal, agent: false });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    outgoing.on("response", resolve).on("error", reject);
    // As after an answer that switches protocols.
    outgoing
      .on("close", () => reject(new Error("it closed the connection")))
      .end(body && JSON.stringify(body));
  });
  response.destroy();
  return {
    status: response.statusCode ?? 0,
    retryAfterMs: Number(response.headers["retry-after"]) * 1000 || 0,
  };
}

/** Without the address, which may be a secret. */
export function reasonOf(error: unknown): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  return name === "AbortError" ? "no answer in time" : (code ?? message);
}
