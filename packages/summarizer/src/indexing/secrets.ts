// Which files are neither indexed nor served, because they hold keys or passwords.
import { isSecretFile, redact, stripEscapes } from "@lorepin/core-store";
import { isMarkdown, languageOf } from "../languages/index.ts";

const TEMPLATE = /\.(?:example|sample|template|dist)$/;
/** Data under such a name is as often a schema or a translation, so what is in it decides. */
const SUSPECT = /(?:secret|credential|passw(?:or)?d|token|service.?account)[^/]*$|(?:^|\/)auth\.json$/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]{1,300}?[A-Za-z0-9+/]{40}/;

const isCodeOrProse = (path: string): boolean =>
  !/(?:^|\/)\.env/.test(path) && (isMarkdown(path) || languageOf(path) !== undefined);

/** `secrets.py` and `.env.example` mostly hold no secret. Any other such file is not even opened. */
export const isSecretByName = (path: string): boolean =>
  isSecretFile(path) && !TEMPLATE.test(path) && !isCodeOrProse(path);

/** `changeme` would be redacted too, and is no reason to hold a file back. */
function holdsRealToken(text: string): boolean {
  const redacted = redact(text);
  const tokens = text.match(/[\w+/-]{16,200}/g) ?? [];
  return tokens.some((token) => /\d/.test(token) && /[a-z]/i.test(token) && !redacted.includes(token));
}

export function holdsSecret(path: string, text: string): boolean {
  if (isSecretFile(path))
    return TEMPLATE.test(path) ? holdsRealToken(text.slice(0, 100_000)) : redact(text) !== stripEscapes(text);
  // A key within code is mostly a test's, and the code around it is still wanted.
  if (isCodeOrProse(path)) return false;
  return PRIVATE_KEY.test(text) || (SUSPECT.test(path) && holdsRealToken(text.slice(0, 20_000)));
}
