// This uses Node's HTTP client, since `fetch` refuses some ports that services use and adds to the daemon's memory.
import { type Env, isLorepinError, sendRequest } from "@lorepin/core-store";

export interface HttpOptions {
  env: Env;
  signal: AbortSignal;
  /** With a body, the request is a POST of JSON. Otherwise it is a GET. */
  body?: object;
  headers?: Record<string, string>;
}

/** Sends a request. It follows no redirect, and does not read the response's body. */
export async function send(
  url: URL,
  { env, signal, body, headers }: HttpOptions,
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

/** Describes a network error without the URL, which may be a secret. */
export function reasonOf(error: unknown): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  return name === "AbortError" ? "no answer in time" : isLorepinError(error) ? message : (code ?? message);
}
