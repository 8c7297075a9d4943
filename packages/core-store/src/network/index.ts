// Every request that Lorepin makes goes through here, so all of them obey the same proxy variables.
export { fetchWith } from "./fetch.ts";
export { ProxyError } from "./proxy-error.ts";
export { isLoopback, proxyFor } from "./proxy-settings.ts";
export { proxyAgentFor, sendRequest } from "./request.ts";
