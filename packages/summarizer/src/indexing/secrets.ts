// Which files are neither indexed nor served, because they hold keys or passwords.
import { isSecretFile, redact, stripEscapes } from "@lorepin/core-store";
import { tally } from "@lorepin/core-store/words";
import { isMarkdown, languageOf } from "../languages/index.ts";

const TEMPLATE = /\.(?:example|sample|template|dist)$/;
/** Under such a name, a file of any format is judged as config is. */
const SUSPECT = /(?:secret|credential|passw(?:or)?d|token|service.?account)[^/]*$/i;
/** Config and data, and any file with no extension, such as `Dockerfile` or `.yarnrc`. */
const CONFIG =
  /(?:^|\/)\.?[^./]+$|\.(?:json[c5l]?|ndjson|ya?ml|toml|ini|cfg|cnf|conf|config|properties|xml|plist|xcconfig|tf|hcl|[ct]sv|txt|sql|har|http|ipynb|service|local|bak)$/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]{1,300}?[A-Za-z0-9+/]{40}/;

const WORD = /[^\s"'`,;:=<>@\\]{12,}/g;
const PLACEHOLDER = /example|sample|dummy|fake|placeholder|change.?me|your|xxxx|\$\{|\{\{/i;
const MIN_DISTINCT_CHARACTERS = 8;

const isCodeOrProse = (path: string): boolean =>
  !/(?:^|\/)\.env/.test(path) && (isMarkdown(path) || languageOf(path) !== undefined);

/** `secrets.py` and `.env.example` mostly hold no secret. Any other such file is not even opened. */
export const isSecretByName = (path: string): boolean =>
  isSecretFile(path) && !TEMPLATE.test(path) && !isCodeOrProse(path);

/** How often a word changes between small letters, capitals and digits. Words that people make up seldom do. */
const changesOfKind = (word: string): number =>
  word.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;

/** Some keys are one long run of capitals or digits, as AWS's are. */
const looksGenerated = (word: string): boolean =>
  (changesOfKind(word) >= 4 || /[A-Z\d]{16}/.test(word)) &&
  new Set(word).size >= MIN_DISTINCT_CHARACTERS &&
  !PLACEHOLDER.test(word);

/** `changeme` and `postgres` would be redacted too, and are no reason to hold a file back. */
function holdsRealCredential(text: string): boolean {
  const words = (stripEscapes(text).match(WORD) ?? []).filter(looksGenerated);
  if (words.length === 0) return false;
  const left = tally(redact(text).match(WORD) ?? []);
  return [...tally(words)].some(([word, count]) => (left.get(word) ?? 0) < count);
}

export function holdsSecret(path: string, text: string): boolean {
  if (isSecretFile(path))
    return TEMPLATE.test(path) ? holdsRealCredential(text) : redact(text) !== stripEscapes(text);
  // A key within code is mostly a test's, and the code around it is still wanted.
  if (isCodeOrProse(path)) return false;
  const isConfig = CONFIG.test(path.replace(TEMPLATE, "")) || SUSPECT.test(path);
  return PRIVATE_KEY.test(text) || (isConfig && holdsRealCredential(text));
}
