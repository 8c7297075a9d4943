import type { Env } from "./sandbox.ts";

const WAY_OUT =
  /^(?:NODE_EXTRA_CA_CERTS|NODE_USE_ENV_PROXY|SSL_CERT_(?:FILE|DIR)|(?:https?|no)_proxy|npm_config_registry|HF_ENDPOINT)$/i;

/** What a sandbox needs to reach npm and Hugging Face the way this machine does: certificates, proxies and mirrors. */
export function networkEnv(): Env {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value && WAY_OUT.test(name) ? [[name, value]] : [],
    ),
  );
}
