import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { startProxy } from "@lorepin/testkit/proxy";
import { expect, test } from "vitest";
import { fetchWith } from "../src/network/fetch.ts";
import { proxyFor } from "../src/network/proxy-settings.ts";

const BOTH = { HTTP_PROXY: "http://plain.test:1", HTTPS_PROXY: "http://secure.test:2" };
const hostOf = (url: string, env: object) => proxyFor(new URL(url), { ...env })?.hostname;

async function serve(listener?: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  return { server, port: server.address().port, [Symbol.dispose]: close };
}

test.each([
  ["https://a.test", BOTH, "secure.test"],
  ["http://a.test", BOTH, "plain.test"],
  ["https://a.test", { HTTP_PROXY: "plain.test:1" }, undefined],
  ["https://a.test", { ...BOTH, https_proxy: "lower.test:3" }, "lower.test"],
  ["https://a.test", { ...BOTH, https_proxy: " " }, "secure.test"],
  ["https://a.test", { ...BOTH, no_proxy: "a.test" }, undefined],
  ["https://localhost.a.test", BOTH, "secure.test"],
  ["https://127.0.0.1.a.test", BOTH, "secure.test"],
])("the proxy for %s (%#)", (url, env, host) => {
  expect(hostOf(url, env)).toBe(host);
});

test.each([
  "localhost",
  "LOCALHOST.",
  "app.localhost",
  "127.0.0.1",
  "127.9.9.9",
  "[::1]",
  "[::ffff:127.0.0.1]",
  "0.0.0.0",
])("%s goes direct", (host) => expect(hostOf(`http://${host}:11434`, BOTH)).toBeUndefined());

test.each([
  ["*", "a.test", undefined],
  ["b.test, A.test", "api.a.test", "nota.test"],
  [".a.test", "a.test", "a.test.b.test"],
  ["*.a.test b.test", "x.y.a.test", "test"],
  ["a.test:443,", "a.test", "a.test:8443"],
  ["10.0.0.0/8", "10.2.3.4", "11.2.3.4"],
  ["3.4,10.0.0.0/99,10.0.0.1", "10.0.0.1", "10.2.3.4"],
  ["fd00::/8", "[fd00::5]", "[fe00::5]"],
  ["[fd00::5]:8443", "[fd00::5]:8443", "[fd00::5]"],
])("NO_PROXY=%s covers %s and not %s", (NO_PROXY, covered, other) => {
  expect(hostOf(`https://${covered}`, { ...BOTH, NO_PROXY })).toBeUndefined();
  if (other) expect(hostOf(`https://${other}`, { ...BOTH, NO_PROXY })).toBe("secure.test");
});

test("a proxy that cannot be used is named, without its password", () => {
  expect(() => hostOf("https://a.test", { https_proxy: "socks5://dev:hush@p.test" })).toThrow(
    /^https_proxy is not an http:\/\/ or https:\/\/ address$/,
  );
});

test("each redirect chooses its own way, and a key stays with its origin", async () => {
  await using proxy = await startProxy();
  using site = await serve(async (request, response) => {
    const { url, method, headers } = request;
    const next = { "/a": "/b", "/b": `http://127.0.0.1:${site.port}/c`, "/loop": "/loop" }[url];
    if (next) response.writeHead(307, { location: next }).end();
    else
      response.end(
        [method, await text(request), headers.authorization, headers["proxy-authorization"]].join(),
      );
  });
  const [fetch, origin] = [fetchWith({ http_proxy: proxy.url }), `http://a.test:${site.port}`];
  const init = { method: "POST", body: "é", headers: { authorization: "Bearer key" } };
  expect(await (await fetch(`${origin}/a`, init)).text()).toBe("POST,é,,");
  expect(proxy.requests).toEqual([`POST ${origin}/a`, `POST ${origin}/b`]);
  expect(await (await fetch(`${origin}/c`, init)).text()).toBe("POST,é,Bearer key,");
  await expect(fetch(`${origin}/a`, { redirect: "error" })).rejects.toThrow("unexpected redirect");
  await expect(fetch(`${origin}/loop`)).rejects.toThrow("too many redirects");
});

test.each(["http", "https"])("over %s, a proxy that refuses or is gone is blamed", async (scheme) => {
  await using proxy = await startProxy();
  const fetch = fetchWith({ [`${scheme}_proxy`]: proxy.url.replace("dev:", "other:") });
  const at = `the proxy at ${new URL(proxy.url).host}`;
  await expect(fetch(`${scheme}://a.test:1`)).rejects.toThrow(`${at} answered 407`);
  await proxy[Symbol.asyncDispose]();
  await expect(fetch(`${scheme}://a.test:1`)).rejects.toThrow(`${at} failed: ECONNREFUSED`);
});

test("a request to a proxy that never answers can be aborted, and its connection is closed", async () => {
  using silent = await serve();
  const stop = new AbortController();
  const answer = fetchWith({ HTTPS_PROXY: `127.0.0.1:${silent.port}` })("https://a.test", {
    signal: stop.signal,
  });
  const [, socket] = await once(silent.server, "connect");
  stop.abort(new Error("Stopped"));
  await expect(answer).rejects.toThrow("Stopped");
  await once(socket.resume(), "end");
  socket.destroy();
});
