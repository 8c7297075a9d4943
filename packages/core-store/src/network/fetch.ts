// Node's `fetch` only supports a proxy through a start-up flag or undici, which replaces a global when it is loaded.
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import type { Env } from "../files/user-folders.ts";
import { hasProxy } from "./proxy-settings.ts";
import { sendRequest } from "./request.ts";

const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const WITHOUT_BODY = [204, 205, 304];
const CREDENTIALS = ["authorization", "cookie", "x-api-key"];

function toResponse(incoming: IncomingMessage): Response {
  const { statusCode: status = 0, statusMessage: statusText, headersDistinct } = incoming;
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  if (!WITHOUT_BODY.includes(status))
    return new Response(Readable.toWeb(incoming) as ReadableStream, { status, statusText, headers });
  incoming.destroy();
  return new Response(null, { status, statusText, headers });
}

/** Chooses the proxy again after each redirect. */
async function fetchByProxySettings(request: Request, env: Env, signal?: AbortSignal): Promise<Response> {
  const headers: Record<string, string> = {
    ...Object.fromEntries(request.headers),
    "accept-encoding": "identity",
  };
  let [url, method] = [new URL(request.url), request.method];
  let body = request.body ? await request.bytes() : undefined;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const incoming = await sendRequest(url, { env, signal, method, headers, body });
    const [status, location] = [incoming.statusCode ?? 0, incoming.headers.location];
    if (!REDIRECTS.includes(status) || !location || request.redirect === "manual")
      return toResponse(incoming);
    incoming.destroy();
    if (request.redirect === "error") throw new Error("unexpected redirect");
    const next = new URL(location, url);
    if (next.origin !== url.origin) for (const name of CREDENTIALS) delete headers[name];
    if (status <= 303 && body) {
      [method, body] = ["GET", undefined];
      delete headers["content-length"];
    }
    url = next;
  }
  throw new Error("too many redirects");
}

/** Returns a `fetch` that obeys the proxy variables of `env`, or the global `fetch` if they name no proxy. */
export function fetchWith(env: Env): typeof fetch {
  if (!hasProxy(env)) return fetch;
  return async (input, init) => {
    // A Request's own signal stops following the caller's once the Request has been garbage-collected.
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    try {
      return await fetchByProxySettings(new Request(input, init), env, signal);
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    }
  };
}
