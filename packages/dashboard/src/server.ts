import { serveStatic } from "@hono/node-server/serve-static";
import { refusal } from "@lorepin/core-store";
import {
  errorResponse,
  isSameSecret,
  type ListenOptions,
  listen,
  newToken,
  type RunningServer,
  requireToken,
} from "@lorepin/http";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { apiRoutes, type DashboardApiOptions } from "./api.ts";

const TICKET_MS = 120_000;

/** If stored text were ever rendered as markup, this policy would still stop it from running or fetching anything. */
const POLICY = {
  defaultSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
  objectSrc: ["'none'"],
  requireTrustedTypesFor: ["'script'"],
};

/** A dashboard that is listening. */
export interface Dashboard extends RunningServer {
  /**
   * Returns a URL that works once, within two minutes. Pass it to a browser in place of the token, since the
   * machine's other users can read a command line.
   */
  ticketUrl(): string;
}

/** Serves the page and its API on the loopback address. The API requires the token. */
export async function serveDashboard(
  options: DashboardApiOptions & ListenOptions & { token: string; pageFolder: string },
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
    .route("/api", await apiRoutes(options))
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
