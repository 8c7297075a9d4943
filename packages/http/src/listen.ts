import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { type Env, LorepinError, refusal } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { Hono } from "hono";
import { errorResponse } from "./error-response.ts";
import { checkHostAndOrigin } from "./host-check.ts";

/** Options for `listen`. */
export interface ListenOptions {
  /** The first free port is used. 0 means any port. */
  ports: number[];
  /** Other host names under which a proxy or a tunnel serves it. */
  allowedHosts?: string[];
  env: Env;
}

/** A server that is listening. Disposing of it closes all connections. */
export interface RunningServer extends AsyncDisposable {
  port: number;
  /** Such as http://127.0.0.1:4747. */
  origin: string;
  /** The public origin when running in a GitHub Codespace. */
  forwardedOrigin: string | null;
}

function hostnameOf(given: string): string {
  const hostname = URL.parse(given.includes("://") ? given : `http://${given}`)?.hostname;
  if (hostname && !hostname.includes("*")) return hostname;
  throw new LorepinError("USAGE", `${oneLine(given)} is not a host name.`, {
    hint: "Give one such as dev.example.com.",
  });
}

async function bind(server: Server, [port = 0, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    if (others.length > 0) return bind(server, others);
    throw refusal(
      `Port ${port} is ${code === "EACCES" ? "not permitted for your user" : "in use"}.`,
      "Choose another with --port.",
    );
  }
}

/** Serves `routes` on the loopback address, behind the checks of Host and Origin. `/health` is open to all. */
export async function listen(
  routes: Hono,
  { ports, allowedHosts = [], env }: ListenOptions,
): Promise<RunningServer> {
  const forwarded = allowedHosts.map(hostnameOf);
  const app = new Hono()
    .get("/health", (c) => c.json({ status: "ok" }))
    .use(checkHostAndOrigin(forwarded))
    .route("/", routes)
    .onError((error) => errorResponse(error));
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const port = await bind(server, ports);
  const { CODESPACE_NAME: name, GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN: domain } = env;
  const codespace = name && domain && `${name}-${port}.${domain}`.toLowerCase();
  if (codespace) forwarded.push(codespace);
  return {
    port,
    origin: `http://127.0.0.1:${port}`,
    forwardedOrigin: codespace ? `https://${codespace}` : null,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
