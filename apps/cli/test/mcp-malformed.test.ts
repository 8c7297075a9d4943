// A message that the server cannot take gets an error, and the next one is served.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { CLI, Sandbox, startServer } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { project } from "./helpers.ts";
import { post } from "./http-helpers.ts";
import { answer, connect } from "./mcp-helpers.ts";

const MB = 2 ** 20;
const ping = (id: unknown, params = {}) => JSON.stringify({ jsonrpc: "2.0", method: "ping", params, id });
const failure = (id: unknown, code: number) => ({ jsonrpc: "2.0", id, error: { code } });

const MALFORMED: [string, object][] = [
  ["not JSON", failure(null, -32700)],
  ['{"jsonrpc":"2.0","id":2,"method":"ping","params":{"a":tru}}', failure(2, -32700)],
  ['{"jsonrpc":"1.0","id":"three","method":"ping"}', failure("three", -32600)],
  ['{"jsonrpc":"2.0","id":4,"method":"ping","params":"text"}', failure(4, -32600)],
  ['{"jsonrpc":"2.0","id":5}', failure(5, -32600)],
  ['{"jsonrpc":"2.0","id":{},"method":"ping"}', failure(null, -32600)],
  ["null", failure(null, -32600)],
];

test("a client's call over the limit fails, and its next call works", async () => {
  using box = new Sandbox();
  await using server = await connect(project(box));
  await expect(server.call("remember", { text: "x".repeat(11 * MB) })).rejects.toThrow(
    "over the limit of 10 MB",
  );
  expect(await server.call("focus", { text: "Tax" })).toEqual(answer("Tax"));
});

test("over stdio every bad request is answered, in bounded memory, and the server ends with its input", async () => {
  using box = new Sandbox();
  const child = spawn(process.execPath, [CLI, "mcp"], { cwd: box.path, env: box.env });
  const ended = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exchange = async (line: string) => {
    child.stdin.write(`${line}\n`);
    return JSON.parse((await lines.next()).value);
  };
  const peakMb = () =>
    Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1024;
  try {
    for (const [line, response] of MALFORMED) expect(await exchange(line)).toMatchObject(response);
    expect(await exchange(`[${ping(1)}]`)).toMatchObject(failure(null, -32600));
    const unanswered = ["", "\r", '{"method":"notifications/x"}', '{"jsonrpc":"2.0","id":6,"error":1}'];
    expect(await exchange([...unanswered, `${ping(7)}\r`].join("\n"))).toMatchObject({ id: 7, result: {} });

    const before = peakMb();
    child.stdin.write('{"jsonrpc":"2.0","params":{"id":1,"text":"');
    const piece = Buffer.alloc(MB, '\\"id\\":2},\\\\ xyz');
    for (let n = 0; n < 200; n++) if (!child.stdin.write(piece)) await once(child.stdin, "drain");
    expect(await exchange(`"},"junk":"${"y".repeat(9000)}","method":"ping","id":"last"}`)).toMatchObject(
      failure("last", -32600),
    );
    expect(peakMb() - before).toBeLessThan(100);

    const fits = (id: number, more: number) =>
      ping(id, { a: "x".repeat(10 * MB - ping(id, { a: "" }).length + more) });
    expect(await exchange(fits(8, 1))).toMatchObject(failure(8, -32600));
    expect(await exchange(fits(9, 0))).toMatchObject({ id: 9, result: {} });
  } finally {
    child.stdin.end();
  }
  expect(await ended).toEqual([0, null]);
});

test("over HTTP too", async () => {
  using box = new Sandbox();
  await using server = await startServer(project(box), "mcp", "--http");
  const accept = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const send = (body: string, headers = {}) =>
    post(server, "/mcp", body, { headers: { ...accept, ...headers } });
  for (const [body, response] of [...MALFORMED, ["", failure(null, -32700)]])
    expect(await send(body)).toMatchObject({ status: 400, ...response });
  for (const headers of [{}, { "transfer-encoding": "chunked" }])
    expect(await send(ping(8, { a: "x".repeat(5 * MB) }), headers)).toMatchObject({
      status: 413,
      ...failure(8, -32600),
    });
  expect(await send(`[${ping(9)}]`)).toMatchObject({ status: 200, said: expect.stringContaining('"id":9') });
});
