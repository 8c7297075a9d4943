// Blocks requests from other web pages, both cross-origin calls and DNS rebinding.

import { refusal } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { MiddlewareHandler } from "hono";
import { errorResponse } from "./error-response.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const HINT = "If that is where you forward it, start it with --allow-host <name>.";

function isOwnOrigin(origin: URL, host: URL, forwarded: string[], fetchSite: string | undefined): boolean {
  if (origin.host === host.host || forwarded.includes(origin.host)) return true;
  // Some proxies rewrite Host but not Origin. Sec-Fetch-Site is safe to trust, since a page cannot forge it.
  return [...LOOPBACK, ...forwarded].includes(origin.hostname) && fetchSite === "same-origin";
}

/** Checks Host and Origin. The port in Host is ignored, since port forwarding may change it. `forwarded` may grow later. */
export const checkHostAndOrigin =
  (forwarded: string[]): MiddlewareHandler =>
  async (c, next) => {
    const { host: givenHost = "", origin: givenOrigin, "sec-fetch-site": fetchSite } = c.req.header();
    const [host, origin] = [URL.parse(`http://${givenHost}`), URL.parse(givenOrigin ?? "")];
    const refuse = (problem: string): Response => errorResponse(refusal(problem, HINT), 403);
    if (!host || ![...LOOPBACK, ...forwarded].includes(host.hostname))
      return refuse(`This server does not go by the name ${clip(oneLine(givenHost), 200)}.`);
    if (givenOrigin !== undefined && !(origin && isOwnOrigin(origin, host, forwarded, fetchSite)))
      return refuse(`Pages of ${clip(oneLine(givenOrigin), 200)} may not call this server.`);
    return next();
  };
