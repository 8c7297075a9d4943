import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { type Env, LorepinError, rateLimit, refusal, type Schema, withUserStore } from "@lorepin/core-store";
import type { MiddlewareHandler } from "hono";
import { failure } from "./failure.ts";

const tokensSchema: Schema = {
  owner: "http",
  migrations: ["CREATE TABLE tokens (name TEXT PRIMARY KEY, token TEXT NOT NULL) STRICT;"],
};

export const newToken = (): string => randomBytes(24).toString("hex");

/** The one that the user chose, if they did. */
export function tokenIn(env: Env, variable: string): string | undefined {
  const token = env[variable];
  if (!token || /^[\w.~+/=-]{16,200}$/.test(token)) return token || undefined;
  throw new LorepinError("USAGE", `${variable} is no good as a token.`, {
    hint: "Make it 16 to 200 letters and digits, or unset it.",
  });
}

/** The same at each start, since it goes into a client's settings. */
export function keptToken(env: Env, name: string, { isRenewed }: { isRenewed: boolean }): string {
  return withUserStore(env, (store) => {
    store.use(tokensSchema);
    const sql = `INSERT INTO tokens VALUES (?, ?) ON CONFLICT DO UPDATE SET token = iif(?, excluded.token, token)
      RETURNING token`;
    return (store.all<{ token: string }>(sql, name, newToken(), Number(isRenewed))[0] as { token: string })
      .token;
  });
}

/** In a time that tells nothing of either. */
export const isSameSecret = (given: string, own: string): boolean =>
  timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", own, "buffer"));

/**
 * Only a header will do: a browser would send a cookie to every other server on this machine too. Only requests that
 * have it count towards the rate, so that no other program can shut the user out.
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
    return failure(refusal(problem, hint), 401, { "www-authenticate": "Bearer" });
  };
}
