import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { CLI, GOAL, Sandbox, SECRETS, startServer } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, test } from "vitest";
import { eventually, listener } from "./automation-helpers.ts";
import { json, project, remember, shop, work } from "./helpers.ts";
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

  test("refuses other pages and other names, even with the token", async () => {
    using box = new Sandbox();
    await using server = await start(project(box));
    for (const origin of [
      "https://evil.example",
      "null",
      "",
      "http://127.0.0.1:3000",
      "http://localhost.evil.example",
    ])
      expect(await statusOf(server, { origin }), origin).toBe(403);
    for (const host of ["evil.example", `127.0.0.1.evil.example:${server.port}`])
      expect(
        await statusOf(server, { host, origin: `http://${host}`, "sec-fetch-site": "same-origin" }),
      ).toBe(403);
    expect(await statusOf(server, { origin: "http://localhost:3000", "sec-fetch-site": "same-site" })).toBe(
      403,
    );
    const preflight = await ask(server, path, {
      method: "OPTIONS",
      headers: { origin: "https://evil.example" },
    });
    expect([preflight.status, preflight.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
    expect(await statusOf(server, { origin: server.origin })).toBe(200);
  });

  test("works behind a forwarded port, a named proxy and a Codespace", async () => {
    using box = new Sandbox();
    const env = { CODESPACE_NAME: "Space", GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN: "app.example" };
    await using server = await start(project(box).with(env), "--allow-host", "dev.example.com");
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

  test("names a port that is in use, and takes the user's own token if it is long enough", async () => {
    using box = new Sandbox();
    await using other = await listener();
    await expect(start(box, "--port", String(other.port))).rejects.toThrow(`Port ${other.port} is in use`);
    await expect(start(box.with({ [variable]: "short" }))).rejects.toThrow("16 to 200");
    await using server = await start(project(box).with({ [variable]: "a-token-of-my-own-choice" }));
    expect(await statusOf(server, {}, { token: "a-token-of-my-own-choice" })).toBe(200);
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

test("the API is the commands' own operations, for any of the user's projects and no other folder", async () => {
  using box = new Sandbox();
  const [repo, other, stranger] = [project(box), project(box, "other"), box.repo("stranger")];
  await using server = await startServer(repo.with({ CLAUDE_CODE_SESSION_ID: "the-starter" }), "dashboard");
  expect(server.url).toBe(`${server.origin}/#token=${server.token}`);
  const { value: secret, text: inText } = SECRETS["a GitHub token"];
  const added = await post(server, "/api/todo/add", { text: `Rotate ${inText}`, tags: ["a"] });
  expect(added).toMatchObject({
    status: 200,
    failed: false,
    warnings: [expect.stringContaining("looks like a secret")],
    data: { status: "todo" },
  });
  expect(added.said).not.toContain(secret);
  await post(server, "/api/todo/done", { id: added.data.id });
  expect((await ask(server, "/api/todo/list")).data).toEqual([]);
  expect((await ask(server, "/api/todo/list?all=true&tag=a")).data).toEqual(json(repo, "todo", "--all"));
  expect((await ask(server, "/api/activity?limit=1")).data).toEqual(json(repo, "activity", "--limit", "1"));
  expect((await ask(server, "/api/brief")).text).toBe(repo.lorepin("brief"));
  expect((await post(server, "/api/remember", { text: "From the page" })).data.origin).toEqual({
    by: "user",
    branch: "main",
  });

  const at = ({ path }) => new URLSearchParams({ project: path });
  await post(server, `/api/todo/add?${at(other)}`, { text: "Elsewhere" });
  expect(json(other, "todo")).toHaveLength(1);
  for (const folder of [stranger, box, box.at("nowhere")])
    expect((await ask(server, `/api/search?query=shop&${at(folder)}`)).error.message).toContain(
      "none of your projects",
    );
  expect((await ask(server, "/api/read?file=../gitconfig")).status).toBeGreaterThanOrEqual(400);
  expect(
    (await ask(server, "/api/projects")).data.map(({ name, here, glance }) => [name, here, glance.openTodos]),
  ).toEqual([
    ["other", null, 1],
    ["shop", repo.path, 0],
  ]);
});

test("wrong requests get a cause and a next step, and nothing that runs or spends is served", async () => {
  using box = new Sandbox();
  const repo = project(box);
  await using server = await startServer(repo, "dashboard");
  const cases = [
    [405, "takes no GET", () => ask(server, "/api/todo/add?text=x")],
    [400, "text: it is missing", () => post(server, "/api/todo/add")],
    [400, "no field prio", () => post(server, "/api/todo/add", { text: "x", prio: "high" })],
    [400, "limit", () => ask(server, "/api/activity?limit=many")],
    [400, "not JSON", () => post(server, "/api/todo/add", "{")],
    [400, "no object", () => post(server, "/api/todo/add", "[]")],
    [413, "over 1 MB", () => post(server, "/api/todo/add", "", { headers: { "content-length": 2 ** 21 } })],
    [404, "nope", () => post(server, "/api/todo/done", { id: "nope" })],
    ...["dispatch/run", "automation/run", "config/set", "git/push", "trust", "constructor", ""].map(
      (name) => [404, "no such operation", () => post(server, `/api/${name}`)],
    ),
  ];
  for (const [status, cause, send] of cases)
    expect(await send()).toMatchObject({
      status,
      error: { message: expect.stringContaining(cause), hint: expect.any(String) },
    });
  repo.lorepin("pause");
  expect(await post(server, "/api/todo/add", { text: "x" })).toMatchObject({
    status: 409,
    error: { code: "PAUSED" },
  });
  expect(JSON.parse((await ask(server, "/api/operations")).said)).toContainEqual(
    expect.objectContaining({
      path: "/api/todo/add",
      effect: "write",
      input: expect.objectContaining({ required: ["text"] }),
    }),
  );
  for (const path of ["/../lorepin.cjs", "/%2e%2e/lorepin.cjs", "/..%2florepin.cjs"])
    expect([400, 404]).toContain((await ask(server, path)).status);
});

test("the pulse stands still while the page only reads, and moves with the store, git, a transcript and pinned code", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Whole cents", "--about", "src/cart.js#cartTotal", "--pin");
  const session = work(repo, { file: "src/other.js" });
  await using server = await startServer(repo, "dashboard");
  const look = async () => {
    for (const name of [
      "brief",
      "status",
      "timeline",
      "todo/list",
      "notes/list",
      "dispatch/list",
      "automation/list",
      "automation/runs",
      "usage",
      "usage?all",
      "projects",
    ])
      expect((await ask(server, `/api/${name}`)).status).toBe(200);
    return (await ask(server, "/api/pulse")).data;
  };
  const changes = [
    () => repo.lorepin("todo", "add", "More"),
    () => repo.commit("Outside"),
    () => session.reply("Done."),
    () => repo.write("src/cart.js", "export const nothing = 1;\n"),
  ];
  for (const change of changes) {
    await look();
    const before = await look();
    expect(await look()).toBe(before);
    change();
    await ask(server, "/api/pulse");
    expect((await ask(server, "/api/pulse")).data).not.toBe(before);
  }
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
    await eventually(
      () => said.includes("Ctrl+C") && existsSync(box.at("opened").path) && box.read("opened"),
    ).toMatch(/#ticket=\w+\n/);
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
