// Each request gets an agent of its own, so the global agents of a program that uses Lorepin stay as they are.
import type { Agent, IncomingMessage } from "node:http";
import type { Env } from "../files/user-folders.ts";
import { ProxyError } from "./proxy-error.ts";
import { proxyFor } from "./proxy-settings.ts";

export interface RequestOptions {
  env: Env;
  signal?: AbortSignal;
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

/** The agent for one request to `url`, or `undefined` if that goes direct. */
export async function proxyAgentFor(url: URL, env: Env, signal?: AbortSignal): Promise<Agent | undefined> {
  const proxy = proxyFor(url, env);
  if (!proxy) return undefined;
  const { ForwardingAgent, TunnelAgent } = await import("./agents.ts");
  // The agent needs the signal too: a request cannot be aborted while it waits for the proxy to answer.
  return new (url.protocol === "https:" ? TunnelAgent : ForwardingAgent)(proxy, { signal });
}

/** Sends one request and follows no redirect. The caller must read or destroy the response. */
export async function sendRequest(
  url: URL,
  { env, signal, method, headers, body }: RequestOptions,
): Promise<IncomingMessage> {
  const agent = (await proxyAgentFor(url, env, signal)) ?? false;
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers, signal, agent })
      .on("response", resolve)
      .on("error", reject)
      // An answer that switches protocols ends the request with neither a response nor an error.
      .on("close", () => reject(new Error("it closed the connection")))
      .end(body);
  });
  const proxy = response.statusCode === 407 && proxyFor(url, env);
  if (!proxy) return response;
  response.destroy();
  throw new ProxyError(proxy, "answered 407");
}
