// Node's own client: `fetch` refuses some ports that services use, and would add to an idle daemon's memory.
import { type Env, isLorepinError, sendRequest } from "@lorepin/core-store";

export interface Request {
  env: Env;
  signal: AbortSignal;
  /** With a body it is a POST of JSON. */
  body?: object;
  headers?: Record<string, string>;
}

/** It follows no redirect and reads no body. */
export async function send(
  url: URL,
  { env, signal, body, headers }: Request,
): Promise<{ status: number; retryAfterMs: number }> {
  const response = await sendRequest(url, {
    env,
    signal,
    method: body ? "POST" : "GET",
    headers: { "user-agent": "lorepin", ...(body && { "content-type": "application/json" }), ...headers },
    body: body && JSON.stringify(body),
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
  return name === "AbortError" ? "no answer in time" : isLorepinError(error) ? message : (code ?? message);
}
