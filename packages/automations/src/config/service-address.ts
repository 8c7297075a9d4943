import type { ServiceConfig } from "./shapes.ts";

const DEFAULT_PORTS: Record<string, number> = {
  "ws:": 80,
  "wss:": 443,
  "mqtt:": 1883,
  "redis:": 6379,
  "postgres:": 5432,
  "postgresql:": 5432,
  "mysql:": 3306,
};

export const isHttp = ({ protocol }: URL): boolean => protocol === "http:" || protocol === "https:";
export const portOf = (url: URL): number | undefined => Number(url.port) || DEFAULT_PORTS[url.protocol];

/** The URL to probe. A health check may be a URL or a path on the service. Anything else, such as a command, is ignored. */
export function probeAddress({ healthcheck }: ServiceConfig, given: string | undefined): URL | undefined {
  const parse = (text: string | undefined, base?: URL): URL | undefined => {
    const url = text
      ? URL.parse(/^[\w.[\]:-]+:\d+$/.test(text) && !text.includes("//") ? `tcp://${text}` : text, base?.href)
      : null;
    return url?.hostname && (isHttp(url) || portOf(url)) ? url : undefined;
  };
  const own = parse(given);
  return parse(healthcheck, healthcheck?.startsWith("/") ? own : undefined) ?? own;
}
