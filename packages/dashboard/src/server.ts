import { serveStatic } from "@hono/node-server/serve-static";
import { refusal } from "@lorepin/core-store";
import type { RunningServer } from "@lorepin/http";
import {
  errorResponse,
  isSameSecret,
  type ListenOptions,
  listen,
  newToken,
  requireToken,
} from "@lorepin/http";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { type ApiOptions, api } from "./api.ts";

const TICKET_MS = 120_000;

/** Should stored text ever be taken for markup, it could still run nothing and reach nothing. */
const POLICY = {
  defaultSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
  objectSrc: ["'none'"],
  requireTrustedTypesFor: ["'script'"],
};

export interface Dashboard extends RunningServer {
  /**
   * An address that works once, and only soon. It is for a browser's command line, which the machine's other users
   * can read.
   */
  ticketUrl(): string;
}

export async function serveDashboard(
  options: ApiOptions & ListenOptions & { token: string; pageFolder: string },
): Promise<Dashboard> {
  const { token, pageFolder } = options;
  let ticket: { secret: string; until: number } | undefined;
  const redeem = (given = ""): Response => {
    if (!ticket || performance.now() > ticket.until || !isSameSecret(given, ticket.secret))
      return errorResponse(
        refusal("That link has been used.", "Open the address that `lorepin dashboard` printed."),
        401,
      );
    ticket = undefined;
    return Response.json({ token });
  };
  const routes = new Hono()
    .use(secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false }), compress())
    .use(async (c, next) => {
      await next();
      c.header("cache-control", "no-store");
    })
    .use("/api/*", requireToken(token))
    .route("/api", await api(options))
    .post("/ticket", (c) => redeem(c.req.header("lorepin-ticket")))
    .get("*", serveStatic({ root: pageFolder }));
  const listening = await listen(routes, options);
  return {
    ...listening,
    ticketUrl() {
      ticket = { secret: newToken(), until: performance.now() + TICKET_MS };
      return `${listening.origin}/#ticket=${ticket.secret}`;
    },
  };
}
