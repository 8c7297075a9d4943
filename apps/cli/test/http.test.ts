import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { CLI, GOAL, Sandbox, startServer } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, test } from "vitest";
import { json, project, work } from "./helpers.ts";
import { ask, post } from "./http-helpers.ts";

const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const MCP_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

describe.each([
  ["dashboard", "/api/todo/list", {}, "LOREPIN_DASHBOARD_TOKEN"],
  ["mcp --http", "/mcp", PING, "LOREPIN_MCP_TOKEN"],
])("%s", (command, path, body, variable) => {
  const start = (folder, ...args) => startServer(folder, ...command.split(" "), ...args);
  const statusOf = async (server, headers = {}, more = {}) =>
    (await post(server, path, body, { headers: { ...MCP_HEADERS, ...headers }, ...more })).status;

  test("listens on loopback alone, and answers only /health without the token", async () => {
    using box = new Sandbox();
    await using server = await start(project(box));
    const port = server.port.toString(16).toUpperCase().padStart(4, "0");
    const bound = ["tcp", "tcp6"]
      .filter((it) => existsSync(`/proc/net/${it}`))
      .flatMap(
        (it) =>
          readFileSync(`/proc/net/${it}`, "utf8").match(new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, "g")) ?? [],
      );
    expect(bound).toEqual(["0100007F"]);
    expect(await statusOf(server)).toBe(200);
    for (const token of ["", "wrong", `${server.token}0`, server.token.slice(1)])
      expect(await statusOf(server, {}, { token })).toBe(401);
    expect(await statusOf(server, { cookie: `token=${server.token}` }, { token: "" })).toBe(401);
    for (const other of [
      "/api",
      "/api/",
      "/api/nothing",
      "/api/operations",
      "/%61pi/todo/list",
      `${path}?token=${server.token}`,
    ])
      for (const method of ["GET", "DELETE", "OPTIONS"])
        expect((await ask(server, other, { token: "", method })).status, other).toBe(401);
    expect((await ask(server, "/health", { token: "" })).said).toBe('{"status":"ok"}');
  });

  test("refuses other pages and other names, except those of --allow-host and of a Codespace", async () => {
    using box = new Sandbox();
    const env = { CODESPACE_NAME: "Space", GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN: "app.example" };
    await using server = await start(project(box).with(env), "--allow-host", "dev.example.com");
    for (const headers of [{ origin: "https://evil.example" }, { host: "evil.example" }])
      expect(await statusOf(server, headers)).toBe(403);
    const preflight = await ask(server, path, {
      method: "OPTIONS",
      headers: { origin: "https://evil.example" },
    });
    expect([preflight.status, preflight.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
    for (const host of ["dev.example.com", `space-${server.port}.app.example`])
      expect(await statusOf(server, { host, origin: `https://${host}` }), host).toBe(200);
  });

  test("names a port that is in use, and takes the user's own token if it is long enough", async () => {
    using box = new Sandbox();
    await expect(start(box.with({ [variable]: "short" }))).rejects.toThrow("16 to 200");
    await using server = await start(project(box).with({ [variable]: "a-token-of-my-own-choice" }));
    expect(await statusOf(server, {}, { token: "a-token-of-my-own-choice" })).toBe(200);
    await expect(start(box, "--port", String(server.port))).rejects.toThrow(`Port ${server.port} is in use`);
  });
});

test("an MCP SDK client works over HTTP, and its token lasts until it is replaced", async () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  await using server = await startServer(repo, "mcp", "--http", "--toolsets", "dispatch");
  const connect = async (token) => {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit }));
    return client;
  };
  const client = await connect(server.token);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["context", "dispatch"]),
  );
  const call = async (name, input = {}) =>
    (await client.callTool({ name, arguments: input })).content[0].text;
  await call("todo", { action: "add", text: "Over HTTP" });
  const [brief, found] = await Promise.all([call("context"), call("search", { query: "total" })]);
  expect(brief).toContain(GOAL);
  expect(found).toContain("src/cart.js");
  expect(json(repo, "todo").map(({ text }) => text)).toEqual(["Over HTTP"]);
  expect((await client.listPrompts()).prompts.length).toBeGreaterThan(0);
  await client.close();
  await expect(connect("wrong")).rejects.toThrow("token is not this server's");

  await using again = await startServer(repo, "mcp", "--http");
  await using renewed = await startServer(repo, "mcp", "--http", "--new-token");
  await using page = await startServer(repo, "dashboard");
  expect(again.token).toBe(server.token);
  expect(new Set([server.token, renewed.token, page.token]).size).toBe(3);
  expect(repo.cli("mcp", "--port", "1").status).toBe(2);
});

test("the dashboard prints its address with the token, and its callers are not the agent that started it", async () => {
  using box = new Sandbox();
  await using server = await startServer(
    project(box).with({ CLAUDE_CODE_SESSION_ID: "the-starter" }),
    "dashboard",
  );
  expect(server.url).toBe(`${server.origin}/#token=${server.token}`);
  expect((await post(server, "/api/remember", { text: "From the page" })).data.origin).toEqual({
    by: "user",
    branch: "main",
  });
  expect((await ask(server, "/api/projects")).data).toMatchObject([{ name: "shop" }]);
});

test("on a terminal it opens the browser, whose command line gets a ticket for one use and not the token", async () => {
  using box = new Sandbox();
  const browser = box.write("browser", `#!/bin/sh\necho "$1" > "${box.path}/opened"\n`);
  chmodSync(browser, 0o755);
  const command = `exec "${process.execPath}" "${CLI}" dashboard --port 0`;
  const child = spawn("script", ["-qec", command, "/dev/null"], {
    cwd: box.path,
    env: { ...box.env, BROWSER: browser },
  });
  const ended = once(child, "close");
  let said = "";
  child.stdout.on("data", (more) => {
    said += more;
  });
  try {
    await expect
      .poll(() => said.includes("Ctrl+C") && existsSync(box.at("opened").path) && box.read("opened"), {
        timeout: 60_000,
      })
      .toMatch(/#ticket=\w+\n/);
    const [, port, token] = said.match(/127.0.0.1:(\d+)\/#token=(\w+)/);
    const redeem = (ticket) => post({ port }, "/ticket", "", { headers: { "lorepin-ticket": ticket } });
    const ticket = box.read("opened").match(/ticket=(\w+)/)[1];
    expect(ticket).not.toBe(token);
    expect((await redeem("a-guess")).status).toBe(401);
    expect((await redeem(ticket)).token).toBe(token);
    expect((await redeem(ticket)).status).toBe(401);
  } finally {
    child.stdin.write("\x03");
    await ended;
  }
});
