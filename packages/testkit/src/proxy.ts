// A real forward proxy on the loopback address. Every host that it is asked for is this machine, so no name is looked up.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { createServer } from "node:tls";
import { createProxy } from "proxy";
import type { Folder } from "./sandbox.ts";

export interface TestProxy extends AsyncDisposable {
  /** With the password that it asks for. */
  url: string;
  /** Such as "CONNECT model.test:443" and "GET http://api.test:80/health". */
  requests: string[];
}

export async function startProxy(): Promise<TestProxy> {
  const [proxy, requests, sockets] = [createProxy(), [] as string[], new Set<Socket>()];
  const toLoopback = (request: IncomingMessage): void => {
    requests.push(`${request.method} ${request.url}`);
    request.url = request.url?.replace(/^(http:\/\/)?[^/:]+/, (_all, scheme = "") => `${scheme}127.0.0.1`);
  };
  proxy.authenticate = ({ headers }) => headers["proxy-authorization"] === `Basic ${btoa("dev:p@ss")}`;
  proxy.prependListener("request", toLoopback).prependListener("connect", toLoopback);
  proxy.on("connection", (socket) => sockets.add(socket));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://dev:p%40ss@127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    requests,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      if (proxy.listening) await proxy[Symbol.asyncDispose]();
    },
  };
}

/** Serves the plain server at `url` as https://model.test. A client must trust `certificate`, which is a file in `folder`. */
export async function startTlsFront(
  folder: Folder,
  url: string,
): Promise<Disposable & { url: string; certificate: string }> {
  const [key, certificate] = [folder.at("key.pem").path, folder.at("certificate.pem").path];
  const subject = ["-subj", "/CN=model.test", "-addext", "subjectAltName=DNS:model.test"];
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key];
  execFileSync("openssl", ["req", "-x509", ...newKey, ...subject, "-out", certificate], { stdio: "pipe" });
  const server = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (client) => {
    const plain = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => client.destroy());
    client.on("error", () => plain.destroy());
    client.pipe(plain).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `https://model.test:${(server.address() as AddressInfo).port}`,
    certificate,
    [Symbol.dispose]: () => void server.close(),
  };
}
