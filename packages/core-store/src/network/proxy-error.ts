/** The request got no further than the proxy. */
export class ProxyError extends Error {
  override name = "ProxyError";

  constructor(proxy: URL, problem: string) {
    super(`the proxy at ${proxy.host} ${problem}`);
  }
}
