// Detects files that hold keys or passwords, which are neither indexed nor served.

import { redact } from "@lorepin/core-store";
import { holdsCredential, isSecretFile, stripEscapes } from "@lorepin/core-store/internal";
import { hasGrammar, isMarkdown } from "../languages/paths.ts";

const TEMPLATE = /\.(?:example|sample|template|dist)$/;
/** Source and prose that is withheld for a private key, but not for a password. Other files are checked as config. */
const OTHER_SOURCE =
  /\.(?:vue|svelte|astro|html?|svg|s?css|less|kt|swift|scala|dart|exs?|erl|hs|ml|lua|pl|r|m|mm|zig|clj|groovy|snap|rst|adoc|tex|po)$/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]{1,300}?[A-Za-z0-9+/]{40}/;
/** Every value in a Kubernetes Secret is secret, whatever its name. */
const KUBERNETES_SECRET = /^kind: Secret\r?$[\s\S]{0,2000}?^data:\s+\S+: "?[A-Za-z0-9+/]{12}/m;

/** These have a grammar, but apps and build scripts often hold real keys, as in `Secrets.swift`. */
const CHECKED_CODE = /\.(?:vue|svelte|astro|kts?|swift|dart|ipynb)$/i;

const isCodeOrProse = (path: string): boolean =>
  !/(?:^|\/)\.env/.test(path) && !CHECKED_CODE.test(path) && (isMarkdown(path) || hasGrammar(path));

/** Whether the name alone rules a file out. `secrets.py` and `.env.example` are judged by their text instead. */
export const isSecretByName = (path: string): boolean =>
  isSecretFile(path) && !TEMPLATE.test(path) && !isCodeOrProse(path);

/** Whether a file's text must be withheld because it holds keys or passwords. */
export function holdsSecret(path: string, text: string): boolean {
  if (isSecretFile(path))
    return TEMPLATE.test(path) ? holdsCredential(text) : redact(text) !== stripEscapes(text);
  // A key in source code is usually a test fixture, and the code around it is still useful.
  if (isCodeOrProse(path)) return false;
  return (
    PRIVATE_KEY.test(text) ||
    KUBERNETES_SECRET.test(text) ||
    (!OTHER_SOURCE.test(path) && holdsCredential(text))
  );
}
