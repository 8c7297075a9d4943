// Finds the names that say what a value is: `DB_PASSWORD`, `apiKey`, `--token`, "the signing key".
import { isRandom } from "./randomness.ts";

/**
 * - `password`: people choose it, so it can be any word.
 * - `token`: a program makes it, and the word also has harmless meanings.
 * - `key`: most values of this name are harmless, such as the keys of a map.
 * - `session`: it is secret in a cookie, and elsewhere an id.
 * - `login`: it names no secret, but one often follows.
 */
export type NameKind = "password" | "token" | "key" | "session" | "login";

export interface Name {
  text: string;
  kind: NameKind;
  start: number;
  end: number;
}

export const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** The words of an identifier or a phrase, in lower case and without digits. */
export const wordsOf = (text: string): string[] =>
  (text.match(/[A-Z]?[a-zß-ÿ]+|[A-Z]+(?![a-z])|[\u0400-\ud7ff]+/g) ?? []).map((word) => word.toLowerCase());

const TRANSLATIONS = "kennwort|wachtwoord|senha|contraseña|mot de passe|пароль|密码|密碼|パスワード|비밀번호";
/** A part of every telltale word. Searching for these first keeps ordinary text cheap. */
const STEMS = `pass|pw|psk|pin|secret|secure|token|bearer|cred|key|pat(?![ht])|auth|salt|pepper|sig(?:n in)?|sess|sid|cookie|log ?[io]n|jwt|connect|bcrypt|identified by|密钥|${TRANSLATIONS}`;

const PASSWORD =
  /(?:passw(?:or[dt]|d)|passphrase|passcode|secret|^(?:db|store|key|require|root|admin|user|ssh|smtp|bind)(?:pass|pwd?)|^psk)$/;
/** These are also a test's result and a working directory, unless the name says whose they are. */
const SHORT_PASSWORD = /^(?:pass|pwd?)$/;
const TOKEN = /(?:token|(?:api|access|secret|private)key|^(?:bearer|credentials?|creds|masterauth|密钥))$/;
const KEY = /^(?:(?:app)?keys?|auth|authorization|salt|pepper|sig|signature|secrets|passwords|pat|pin)$/;
const SESSION = /^(?:\w*sess(?:ion)?(?:id)?|sid|cookies?)$/;
const LOGIN = /^(?:log[io]n|signin|jwt|authenticate|\w*connect(?:ion)?|secure|bcrypt)$/;

const SECRET_KEYS =
  wordSet(`api access account private secret signing encryption master auth license licence client
  app application service subscription shared preshared admin deploy consumer`);
/** Words before `key` or `token` that make it no secret. */
const HARMLESS_OWNERS =
  wordSet(`public pub publishable site cache idempotency primary foreign partition sort query
  row object map storage host routing design page next continuation cancellation`);
/** Words after the telltale one that leave its meaning alone, as in `DB_PASSWORD_PROD`. */
const VARIANTS = wordSet(`prod production dev development staging stage test qa local live ci old new current
  value val data base b hex string str plain raw text`);
/** Words that say that a value only identifies or describes something. */
export const LABELS =
  wordSet(`id ids uid uuid guid name file path dir url uri arn hash hashed sha md digest checksum
  integrity fingerprint thumbprint etag commit revision version public pub address nonce cursor example`);

function kindOfWord(word: string, before = ""): NameKind | undefined {
  // Kubernetes' charts name the secrets that they use.
  if (PASSWORD.test(word))
    return word === "secret" && /^(?:existing|pull)$/.test(before) ? undefined : "password";
  if (SHORT_PASSWORD.test(word)) return "token";
  if (HARMLESS_OWNERS.has(before)) return undefined;
  if (TOKEN.test(word) || (/^(?:keys?|tokens)$/.test(word) && SECRET_KEYS.has(before))) return "token";
  if (KEY.test(word)) return "key";
  if (SESSION.test(word)) return "session";
  return LOGIN.test(word) ? "login" : undefined;
}

export const isTelltale = (word: string): boolean =>
  PASSWORD.test(word) || SHORT_PASSWORD.test(word) || TOKEN.test(word) || word === "key";

const STRENGTH: NameKind[] = ["password", "token", "key", "session", "login"];

/** `previous` is the word before the name, as in "api key". */
export function kindOf(name: string, previous = ""): NameKind | undefined {
  const words = wordsOf(name);
  const kinds = words.map((word, index) => {
    const kind = kindOfWord(word, words[index - 1] ?? previous.toLowerCase());
    const rest = words.slice(index + 1);
    if (!kind || kind === "login") return rest.some((it) => LABELS.has(it)) ? undefined : kind;
    if (rest.every((it) => VARIANTS.has(it)))
      return SHORT_PASSWORD.test(word) &&
        index > 0 &&
        /^[^a-z]+$|(?:db|sql|user|admin|root|smtp|mail|ssh|sudo|become|ldap)[._-]?p/i.test(name)
        ? "password"
        : kind;
    if (kind === "session") return rest.join() === "id" ? kind : undefined;
    // In `TOKEN_LIFETIME` the last word is the subject, but in `TOKEN_GITHUB` it is not.
    return LABELS.has(rest.at(-1) ?? "") ? undefined : kind === "key" ? "login" : "key";
  });
  return STRENGTH.find((kind) => kinds.includes(kind));
}

let stems: RegExp | undefined;
const NAME_START = /(?<=(?:([A-Za-z]{1,20}) )?([\w.-]{0,60}))/y;
const NAME_END = /(?:[\w.-]{0,60}\w)?/y;

/** Runs a sticky or global pattern from a position. */
export function execAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function namesIn(text: string): Name[] {
  stems ??= new RegExp(STEMS, "gi");
  const names: Name[] = [];
  const known = new Map<string, NameKind | undefined>();
  for (let end = 0, stem = execAt(stems, text, 0); stem; stem = execAt(stems, text, end)) {
    const [, previous, head = ""] = execAt(NAME_START, text, stem.index) ?? [];
    const isLatin = stem[0] < "\u0400";
    end = stem.index + stem[0].length;
    if (isLatin) end += execAt(NAME_END, text, end)?.[0].length ?? 0;
    const start = stem.index - head.length;
    const name = text.slice(start, end);
    const key = `${previous} ${name}`;
    if (!known.has(key)) known.set(key, kindOfPhrase(name) ?? kindOf(name, previous));
    const kind = known.get(key);
    // Any short word turns up in base64 by chance.
    if (kind && !(isRandom(name, 16) || text[end] === "+")) names.push({ text: name, kind, start, end });
  }
  return names;
}

let translated: RegExp | undefined;

function kindOfPhrase(name: string): NameKind | undefined {
  translated ??= new RegExp(`(?:${TRANSLATIONS}|identified by)$`, "i");
  return translated.test(name) ? "password" : /^(?:log|sign) [io]n$/i.test(name) ? "login" : undefined;
}
