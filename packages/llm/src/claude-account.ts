// Makes `claude` bill the account that it is signed in to. Given a key, a gateway or a cloud, it would prefer those.
import type { Env } from "@lorepin/core-store";
import { isLoopback } from "@lorepin/core-store/internal";

/** Each release of the client adds to its own variables, so only those known to be harmless are passed on. */
const CLIENT_VARIABLE = /^(?:ANTHROPIC_|_?CLAUDE)/i;
/** The variables with which `claude` finds its login and reaches Anthropic. */
export const CLAUDE_LOGIN_VARIABLE =
  /^CLAUDE_(?:\w*CONFIG_DIR|CODE_(?:OAUTH_(?:TOKEN|REFRESH_TOKEN|SCOPES)|CLIENT_(?:CERT|KEY\w*)|CERT_STORE|PROXY_RESOLVES_HOSTS))$/i;
/** These are harmless only to a client without tools, since some of them turn off a check or reroute its sandbox. */
const HARMLESS_SWITCH = /^CLAUDE_CODE_(?:\w*PROXY\w*|DISABLE_\w+|GIT_BASH_PATH|TMPDIR)$/i;

/** The variables that make `claude` bill a key, a gateway or a cloud in place of its login. */
export const CLAUDE_BILLING_VARIABLES = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "ANTHROPIC_FEDERATION_RULE_ID",
  "ANTHROPIC_PROFILE",
  "ANTHROPIC_UNIX_SOCKET",
  "CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR",
  "CLAUDE_CODE_USE_ANTHROPIC_AWS",
  "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD",
  "CLAUDE_CODE_USE_BEDROCK",
  "CLAUDE_CODE_USE_FOUNDRY",
  "CLAUDE_CODE_USE_GATEWAY",
  "CLAUDE_CODE_USE_MANTLE",
  "CLAUDE_CODE_USE_VERTEX",
];

/** The client's settings files can set variables too. These are the ones that choose who is billed, or for which model. */
const BLANKED_VARIABLES = [
  ...CLAUDE_BILLING_VARIABLES,
  "ANTHROPIC_CUSTOM_HEADERS",
  "ANTHROPIC_DEFAULT_HAIKU_MODEL",
  "ANTHROPIC_DEFAULT_OPUS_MODEL",
  "ANTHROPIC_DEFAULT_SONNET_MODEL",
];

/** The variables that keep a client from sending a request for this machine to the proxy. */
export function bypassProxy(env: Env, url: string | undefined): Env {
  const address = URL.parse(url ?? "");
  if (!address || !isLoopback(address)) return {};
  const hosts = [env.no_proxy || env.NO_PROXY, address.hostname].filter(Boolean).join(",");
  return { no_proxy: hosts, NO_PROXY: hosts };
}

/**
 * The environment and the `--settings` to start the client with; `variables` go into both. The account's token is sent
 * to Anthropic or to `url`, and never to an ANTHROPIC_BASE_URL that was set for some key.
 */
export function accountOnly(
  env: Env,
  url: string | undefined,
  variables: Env,
): { env: Env; settings: object } {
  const kept = Object.entries(env).filter(
    ([name]) => !CLIENT_VARIABLE.test(name) || CLAUDE_LOGIN_VARIABLE.test(name) || HARMLESS_SWITCH.test(name),
  );
  const blanks = Object.fromEntries(BLANKED_VARIABLES.map((name) => [name, ""]));
  return {
    env: {
      ...Object.fromEntries(kept),
      ...bypassProxy(env, url),
      ...(url && { ANTHROPIC_BASE_URL: url }),
      ...variables,
    },
    settings: { apiKeyHelper: "", env: { ...blanks, ANTHROPIC_BASE_URL: url ?? "", ...variables } },
  };
}
