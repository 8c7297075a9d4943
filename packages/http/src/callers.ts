// Keeps other web pages out: those that call this address, and those that point a name of their own at it.
import { clip, oneLine, refusal } from "@lorepin/core-store";
import type { MiddlewareHandler } from "hono";
import { failure } from "./failure.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

function isOwnOrigin(origin: URL, host: URL, forwarded: string[], fetchSite: string | undefined): boolean {
  if (origin.host === host.host || forwarded.includes(origin.host)) return true;
  // Some forwarders rewrite one header and not the other. No page can forge what its browser says here.
  return [...LOOPBACK, ...forwarded].includes(origin.hostname) && fetchSite === "same-origin";
}

/** The port does not count in Host, since it may have been forwarded from any other. */
export const checkCaller =
  (forwarded: () => string[]): MiddlewareHandler =>
  async (c, next) => {
    const { host: givenHost = "", origin: givenOrigin, "sec-fetch-site": fetchSite } = c.req.header();
    const [host, origin] = [URL.parse(`http://${givenHost}`), URL.parse(givenOrigin ?? "")];
    const refuse = (problem: string): Response =>
      failure(refusal(problem, "If that is where you forward it, start it with --allow-host <name>."), 403);
    if (!host || ![...LOOPBACK, ...forwarded()].includes(host.hostname))
      return refuse(`This server does not go by the name ${clip(oneLine(givenHost), 200)}.`);
    if (givenOrigin !== undefined && !(origin && isOwnOrigin(origin, host, forwarded(), fetchSite)))
      return refuse(`Pages of ${clip(oneLine(givenOrigin), 200)} may not call this server.`);
    return next();
  };
