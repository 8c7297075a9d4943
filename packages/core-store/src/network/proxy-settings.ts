// Reads the proxy variables as curl does. Libraries that do this read only `process.env`, and send loopback to the proxy.
import { BlockList, isIP } from "node:net";
import { LorepinError } from "../errors.ts";
import type { Env } from "../files/user-folders.ts";

/** A connection to 0.0.0.0 or :: also stays on this machine, and servers often print those as their address. */
const LOOPBACK = ["localhost", "127.0.0.0/8", "::1", "0.0.0.0", "::"];

/** The lower-case name comes first. An empty variable counts as not set. */
function variable(env: Env, name: string): { name: string; value: string } | undefined {
  return [name, name.toUpperCase()]
    .map((name) => ({ name, value: env[name]?.trim() ?? "" }))
    .find(({ value }) => value);
}

const bareHost = (host: string): string => host.replace(/^\[|\]$|\.$/g, "").toLowerCase();
const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

function isInRange(host: string, range: string): boolean {
  const [, address = "", prefix] = range.match(/^([^/]*)(?:\/(\d+))?$/) ?? [];
  const bits = isIP(address) === 6 ? 128 : 32;
  if (!isIP(address) || Number(prefix) > bits) return false;
  const list = new BlockList();
  list.addSubnet(address, Number(prefix ?? bits), familyOf(address));
  return list.check(host, familyOf(host));
}

/** An entry is `*`, a domain with its subdomains, an address or a CIDR range. A port narrows it. */
function matches(url: URL, entry: string): boolean {
  const [, pattern = entry, port] = entry.match(/^(\[.*\]|[^:]*):(\d+)$/) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  if (pattern === "*") return true;
  const [host, name] = [bareHost(url.hostname), bareHost(pattern).replace(/^\*?\./, "")];
  return isIP(host) ? isInRange(host, name) : host === name || host.endsWith(`.${name}`);
}

/** Whether the URL points at this machine. */
export const isLoopback = (url: URL): boolean => LOOPBACK.some((entry) => matches(url, entry));

export const hasProxy = (env: Env): boolean =>
  Boolean(variable(env, "https_proxy") ?? variable(env, "http_proxy"));

/** The proxy for that address, or `undefined` to go direct. A proxy that cannot be used is an error, never skipped. */
export function proxyFor(url: URL, env: Env): URL | undefined {
  const setting = variable(env, url.protocol === "https:" ? "https_proxy" : "http_proxy");
  const exceptions = variable(env, "no_proxy")?.value.split(/[\s,]+/) ?? [];
  if (!setting || isLoopback(url) || exceptions.some((entry) => matches(url, entry))) return undefined;
  const proxy = URL.parse(setting.value.includes("://") ? setting.value : `http://${setting.value}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  // The message leaves the value out, since it may hold a password.
  throw new LorepinError("USAGE", `${setting.name} is not an http:// or https:// address`, {
    hint: "Correct it, or list the host in NO_PROXY.",
  });
}
