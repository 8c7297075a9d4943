// Stands in, on loopback, for npm's registry and for the GitHub service that tells npm which workflow is publishing.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const JOB_TOKEN = "dummy-job-token";
/** It names no public repository, so npm signs no provenance, which would need the network. */
const ID_TOKEN = `e30.${Buffer.from('{"repository_visibility":"private"}').toString("base64url")}.unsigned`;
const EXCHANGE = "/-/npm/v1/oidc/token/exchange/package/";

export interface Registry extends AsyncDisposable {
  /** What a job of GitHub Actions has in its environment, with this as its registry. */
  env: Record<string, string>;
  /** What `id-token: write` adds to that. */
  idTokenEnv: Record<string, string>;
  /** The documents that were published, by the package's name. */
  published: Map<string, unknown>;
}

/** It takes a package only with the token that it gave for that package, in exchange for the workflow's. */
export async function startRegistry(): Promise<Registry> {
  const published = new Map<string, unknown>();
  async function answer(request: IncomingMessage): Promise<[status: number, body?: unknown]> {
    const path = decodeURIComponent(request.url ?? "");
    const has = (token: string): boolean => request.headers.authorization === `Bearer ${token}`;
    if (path.startsWith("/id-token")) return has(JOB_TOKEN) ? [200, { value: ID_TOKEN }] : [401];
    if (path.startsWith(EXCHANGE))
      return has(ID_TOKEN) ? [200, { token: `for-${path.slice(EXCHANGE.length)}` }] : [401];
    const name = path.slice(1);
    if (request.method !== "PUT") return published.has(name) ? [200, published.get(name)] : [404];
    if (!has(`for-${name}`) || published.has(name)) return [403];
    published.set(name, await json(request));
    return [200];
  }
  const server = createServer(async (request, response) => {
    const [status, body = {}] = await answer(request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return {
    env: { GITHUB_ACTIONS: "true", npm_config_registry: url },
    idTokenEnv: { ACTIONS_ID_TOKEN_REQUEST_URL: `${url}id-token`, ACTIONS_ID_TOKEN_REQUEST_TOKEN: JOB_TOKEN },
    published,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
