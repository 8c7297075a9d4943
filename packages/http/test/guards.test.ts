import { once } from "node:events";
import { request } from "node:http";
import { Sandbox } from "@lorepin/testkit";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { type ListenOptions, listen, type RunningServer } from "../src/listen.ts";
import { persistentToken, requireToken, tokenFromEnv } from "../src/token.ts";

const TOKEN = "a-token-for-this-test";

const start = (options: Partial<ListenOptions> = {}) =>
  listen(
    new Hono().use(requireToken(TOKEN)).all("/", (c) => c.text("Hello")),
    { ports: [0], env: {}, ...options },
  );

/** Uses Node's own client, since `fetch` lets nobody choose the Host header. */
async function send({ port }: RunningServer, more = {}, method = "POST") {
  const headers = { authorization: `Bearer ${TOKEN}`, ...more };
  const [response] = await once(
    request({ host: "127.0.0.1", port, method, headers, agent: false }).end(),
    "response",
  );
  return response.resume();
}

const statusOf = async (server: RunningServer, headers = {}) => (await send(server, headers)).statusCode;

test("takes only the exact token, and only as a bearer token", async () => {
  await using server = await start();
  expect(await statusOf(server)).toBe(200);
  for (const authorization of ["", TOKEN, "Bearer wrong", `Bearer ${TOKEN}0`, `Bearer ${TOKEN.slice(1)}`])
    expect(await statusOf(server, { authorization }), authorization).toBe(401);
  expect(tokenFromEnv({ TOKEN }, "TOKEN")).toBe(TOKEN);
  expect(() => tokenFromEnv({ TOKEN: "short" }, "TOKEN")).toThrow("not a valid token");
});

test("refuses other pages and other names, even with the token", async () => {
  await using server = await start();
  for (const origin of [
    "https://evil.example",
    "null",
    "",
    "http://127.0.0.1:3000",
    "http://localhost.evil.example",
  ])
    expect(await statusOf(server, { origin }), origin).toBe(403);
  for (const host of ["evil.example", `127.0.0.1.evil.example:${server.port}`])
    expect(await statusOf(server, { host, origin: `http://${host}`, "sec-fetch-site": "same-origin" })).toBe(
      403,
    );
  expect(await statusOf(server, { origin: "http://localhost:3000", "sec-fetch-site": "same-site" })).toBe(
    403,
  );
  const preflight = await send(server, { origin: "https://evil.example" }, "OPTIONS");
  expect([preflight.statusCode, preflight.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
  expect(await statusOf(server, { origin: server.origin })).toBe(200);
});

test("works behind a forwarded port, a named proxy and a Codespace", async () => {
  const env = { CODESPACE_NAME: "Space", GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN: "app.example" };
  await using server = await start({ env, allowedHosts: ["dev.example.com"] });
  const space = `space-${server.port}.app.example`;
  for (const headers of [
    { host: "localhost:50123", origin: "http://localhost:50123" },
    { origin: "http://localhost:8080", "sec-fetch-site": "same-origin" },
    { host: "dev.example.com", origin: "https://dev.example.com" },
    { origin: "https://dev.example.com" },
    { host: space, origin: `http://localhost:${server.port}`, "sec-fetch-site": "same-origin" },
  ])
    expect(await statusOf(server, headers), JSON.stringify(headers)).toBe(200);
  expect(await statusOf(server, { origin: "https://space-3000.app.example" })).toBe(403);
  expect(await statusOf(server, { host: "dev.example.com", origin: "https://dev.example.com:8443" })).toBe(
    403,
  );
});

test("a persistent token lasts until it is renewed, and each name has its own", () => {
  using box = new Sandbox();
  const token = (name: string, isRenewed = false) => persistentToken(box.env, name, { isRenewed });
  const first = token("mcp");
  expect(token("mcp")).toBe(first);
  expect(token("other")).not.toBe(first);
  const renewed = token("mcp", true);
  expect(renewed).not.toBe(first);
  expect(token("mcp")).toBe(renewed);
});

test("goes on to the next port if one is in use, and names the last", async () => {
  await using first = await start();
  await using second = await start({ ports: [first.port, 0] });
  expect(second.port).not.toBe(first.port);
  await expect(start({ ports: [first.port] })).rejects.toThrow(`Port ${first.port} is in use`);
});
