// Proxy agents whose errors say when the proxy caused the failure. This is loaded only if a proxy is used.
import { isIP, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { connect as connectTls } from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { ProxyError } from "./proxy-error.ts";

type ConnectArguments = Parameters<HttpsProxyAgent<string>["connect"]>;

const throwProxyError =
  (proxy: URL) =>
  (error: NodeJS.ErrnoException): never => {
    throw error.name === "AbortError"
      ? error
      : new ProxyError(proxy, `failed: ${error.code ?? error.message}`);
  };

/** For http:// addresses, whose requests the proxy forwards. */
export class ForwardingAgent extends HttpProxyAgent<string> {
  override connect(...args: Parameters<HttpProxyAgent<string>["connect"]>): Promise<Socket> {
    return super.connect(...args).catch(throwProxyError(this.proxy));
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
    const tunnel = await super.connect(request, plain).catch(throwProxyError(this.proxy));
    // The library would pass the proxy's refusal on as the server's response, so a 403 would look like a bad key.
    if (status !== 200) throw new ProxyError(this.proxy, `answered ${status}`);
    const host = options.host ?? "";
    // Node 24 hangs up if a socket has unread bytes when a request takes it, such as a fast server's handshake. Wrapping
    // the socket in a plain stream delays those bytes until the next turn of the event loop.
    const socket = Duplex.from({ readable: tunnel, writable: tunnel });
    const secure = connectTls({ socket, host, servername: isIP(host) ? undefined : host });
    return secure.on("close", () => tunnel.destroy());
  }
}
