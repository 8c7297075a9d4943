import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { type Env, LorepinError, refusal, type Schema } from "@lorepin/core-store";
import { rateLimit, withUserStore } from "@lorepin/core-store/internal";
import type { MiddlewareHandler } from "hono";
import { errorResponse } from "./error-response.ts";

const tokensSchema: Schema = {
  owner: "http",
  migrations: ["CREATE TABLE tokens (name TEXT PRIMARY KEY, token TEXT NOT NULL) STRICT;"],
};

/** Generates a random bearer token. */
export const newToken = (): string => randomBytes(24).toString("hex");

/** Returns the token that the user set in an environment variable, if any. An invalid one is an error. */
export function tokenFromEnv(env: Env, variable: string): string | undefined {
  const token = env[variable];
  if (!token || /^[\w.~+/=-]{16,200}$/.test(token)) return token || undefined;
  throw new LorepinError("USAGE", `${variable} is not a valid token.`, {
    hint: "Make it 16 to 200 letters and digits, or unset it.",
  });
}

/** Returns a token that survives restarts, because clients keep it in their settings. */
export function persistentToken(env: Env, name: string, { isRenewed }: { isRenewed: boolean }): string {
  return withUserStore(env, (store) => {
    store.use(tokensSchema);
    const sql = `INSERT INTO tokens VALUES (?, ?) ON CONFLICT DO UPDATE SET token = iif(?, excluded.token, token)
      RETURNING token`;
    return (store.all<{ token: string }>(sql, name, newToken(), Number(isRenewed))[0] as { token: string })
      .token;
  });
}

/** Compares two secrets in constant time. */
export const isSameSecret = (given: string, own: string): boolean =>
  timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", own, "buffer"));

/**
 * Requires a bearer token. A cookie would not be safe, since browsers send it to every port on this machine. Only
 * authenticated requests count towards the rate limit, so other programs cannot lock the user out.
 */
export function requireToken(token: string): MiddlewareHandler {
  const count = rateLimit();
  return async (c, next) => {
    const given = c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
    if (given && isSameSecret(given, token)) {
      count();
      return next();
    }
    const problem = given ? "The token is not this server's." : "The request has no token.";
    const hint = "Send the one that the server printed, as `Authorization: Bearer <token>`.";
    return errorResponse(refusal(problem, hint), 401, { "www-authenticate": "Bearer" });
  };
}
