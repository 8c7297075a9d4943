// Which files are neither indexed nor served, because they hold keys or passwords.
import { holdsCredential, isSecretFile, redact, stripEscapes } from "@lorepin/core-store";
import { isMarkdown, languageOf } from "../languages/index.ts";

const TEMPLATE = /\.(?:example|sample|template|dist)$/;
/** Source and prose that get no outline. Any other file is judged as config is. */
const OTHER_SOURCE =
  /\.(?:vue|svelte|astro|html?|svg|s?css|less|kt|swift|scala|dart|exs?|erl|hs|ml|lua|pl|r|m|mm|zig|clj|groovy|snap|rst|adoc|tex|po)$/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]{1,300}?[A-Za-z0-9+/]{40}/;
/** Each value in it is a secret, whatever its name. */
const KUBERNETES_SECRET = /^kind: Secret\r?$[\s\S]{0,2000}?^data:\s+\S+: "?[A-Za-z0-9+/]{12}/m;

const isCodeOrProse = (path: string): boolean =>
  !/(?:^|\/)\.env/.test(path) && (isMarkdown(path) || languageOf(path) !== undefined);

/** `secrets.py` and `.env.example` mostly hold no secret. Any other such file is not even opened. */
export const isSecretByName = (path: string): boolean =>
  isSecretFile(path) && !TEMPLATE.test(path) && !isCodeOrProse(path);

export function holdsSecret(path: string, text: string): boolean {
  if (isSecretFile(path))
    return TEMPLATE.test(path) ? holdsCredential(text) : redact(text) !== stripEscapes(text);
  // A key within code is mostly a test's, and the code around it is still wanted.
  if (isCodeOrProse(path)) return false;
  return (
    PRIVATE_KEY.test(text) ||
    KUBERNETES_SECRET.test(text) ||
    (!OTHER_SOURCE.test(path) && holdsCredential(text))
  );
}
