// The libraries' agents, with errors that say when the proxy is at fault. This is loaded only if a proxy is used.
import { isIP, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { connect as connectTls } from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { ProxyError } from "./proxy-error.ts";

type ConnectArguments = Parameters<HttpsProxyAgent<string>["connect"]>;

const blame =
  (proxy: URL) =>
  (error: NodeJS.ErrnoException): never => {
    throw error.name === "AbortError"
      ? error
      : new ProxyError(proxy, `failed: ${error.code ?? error.message}`);
  };

/** For http:// addresses, whose requests the proxy forwards. */
export class ForwardingAgent extends HttpProxyAgent<string> {
  override connect(...args: Parameters<HttpProxyAgent<string>["connect"]>): Promise<Socket> {
    return super.connect(...args).catch(blame(this.proxy));
  }
}

/** For https:// addresses. The library opens the tunnel, and TLS is started here. */
export class TunnelAgent extends HttpsProxyAgent<string> {
  override async connect(...[request, options]: ConnectArguments): Promise<Socket> {
    let status = 0;
    request.once("proxyConnect", ({ statusCode }) => {
      status = statusCode;
    });
    const plain = { ...options, secureEndpoint: false } as ConnectArguments[1];
    const tunnel = await super.connect(request, plain).catch(blame(this.proxy));
    // The library would replay a refusal as the server's answer, and a 403 would then be blamed on the key.
    if (status !== 200) throw new ProxyError(this.proxy, `answered ${status}`);
    const host = options.host ?? "";
    // Node 24 hangs up if a socket has unread bytes when its request gets it, and a quick server's half of the
    // handshake counts as such. Behind a plain stream, those bytes wait for the event loop.
    const socket = Duplex.from({ readable: tunnel, writable: tunnel });
    const secure = connectTls({ socket, host, servername: isIP(host) ? undefined : host });
    return secure.on("close", () => tunnel.destroy());
  }
}
