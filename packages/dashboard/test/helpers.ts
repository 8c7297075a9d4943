import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Node's own client, since `fetch` lets nobody choose the Host header. */
export function ask(
  server,
  path: string,
  { method = "GET", headers = {}, body = undefined, token = server.token } = {},
) {
  const all = { ...(token && { authorization: `Bearer ${token}` }), ...headers };
  return new Promise((resolve, reject) => {
    request(
      { host: "127.0.0.1", port: server.port, path, method, headers: all, agent: false },
      async (response) => {
        const said = await text(response);
        const json =
          said && response.headers["content-type"]?.includes("application/json")
            ? JSON.parse(said)
            : undefined;
        resolve({ status: response.statusCode, headers: response.headers, said, ...json });
      },
    )
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

export const post = (server, path: string, body = {}, more = {}) =>
  ask(server, path, { method: "POST", body, ...more });
