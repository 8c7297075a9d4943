// Finds the names that suggest a secret: `DB_PASSWORD`, `apiKey`, `--token`, "the signing key".
import { isRandom } from "./randomness.ts";

/**
 * - `password`: people choose it, so it can be any word.
 * - `token`: a program makes it, and the word also has harmless meanings.
 * - `key`: most values of this name are harmless, such as the keys of a map.
 * - `session`: it is secret in a cookie, and elsewhere an id.
 * - `login`: it names no secret, but one often follows.
 */
export type SecretNameKind = "password" | "token" | "key" | "session" | "login";

export interface SecretName {
  text: string;
  kind: SecretNameKind;
  start: number;
  end: number;
}

export const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** The words of an identifier or a phrase, in lower case and without digits. */
export const lowerCaseWords = (text: string): string[] =>
  (text.match(/[A-Z]?[a-zß-ÿ]+|[A-Z]+(?![a-z])|[\u0400-\ud7ff]+/g) ?? []).map((word) => word.toLowerCase());

const TRANSLATIONS = "kennwort|wachtwoord|senha|contraseña|mot de passe|пароль|密码|密碼|パスワード|비밀번호";
/** Every word that suggests a secret contains one of these. Searching for them first keeps ordinary text cheap. */
const STEMS = `pass|pw|psk|pin|secret|secure|token|bearer|cred|key|pat(?![ht])|auth|salt|pepper|sig(?:n in)?|sess|sid|cookie|log ?[io]n|jwt|connect|bcrypt|identified by|密钥|${TRANSLATIONS}`;

const PASSWORD =
  /(?:passw(?:or[dt]|d)|passphrase|passcode|secret|^(?:db|store|key|require|root|admin|user|ssh|smtp|bind)(?:pass|pwd?)|^psk)$/;
/** "pass" and "pwd" also mean a test result and a working directory, so they need a qualifier such as `db`. */
const SHORT_PASSWORD = /^(?:pass|pwd?)$/;
const TOKEN = /(?:token|(?:api|access|secret|private)key|^(?:bearer|credentials?|creds|masterauth|密钥))$/;
const KEY = /^(?:(?:app)?keys?|auth|authorization|salt|pepper|sig|signature|secrets|passwords|pat|pin)$/;
const SESSION = /^(?:\w*sess(?:ion)?(?:id)?|sid|cookies?)$/;
const LOGIN = /^(?:log[io]n|signin|jwt|authenticate|\w*connect(?:ion)?|secure|bcrypt)$/;

const SECRET_QUALIFIERS =
  wordSet(`api access account private secret signing encryption master auth license licence client
  app application service subscription shared preshared admin deploy consumer`);
/** Words before `key` or `token` that show it is not a secret. */
const HARMLESS_QUALIFIERS =
  wordSet(`public pub publishable site cache idempotency primary foreign partition sort query
  row object map storage host routing design page next continuation cancellation`);
/** Suffixes that do not change what a name means, as in `DB_PASSWORD_PROD`. */
const NEUTRAL_SUFFIXES =
  wordSet(`prod production dev development staging stage test qa local live ci old new current
  value val data base b hex string str plain raw text`);
/** Words that say that a value only identifies or describes something. */
export const ID_WORDS =
  wordSet(`id ids uid uuid guid name file path dir url uri arn hash hashed sha md digest checksum
  integrity fingerprint thumbprint etag commit revision version public pub address nonce cursor example`);

function kindOfWord(word: string, before = ""): SecretNameKind | undefined {
  // In Helm charts, `existingSecret` and `pullSecret` hold the name of a secret, not its value.
  if (PASSWORD.test(word))
    return word === "secret" && /^(?:existing|pull)$/.test(before) ? undefined : "password";
  if (SHORT_PASSWORD.test(word)) return "token";
  if (HARMLESS_QUALIFIERS.has(before)) return undefined;
  if (TOKEN.test(word) || (/^(?:keys?|tokens)$/.test(word) && SECRET_QUALIFIERS.has(before))) return "token";
  if (KEY.test(word)) return "key";
  if (SESSION.test(word)) return "session";
  return LOGIN.test(word) ? "login" : undefined;
}

export const isSecretWord = (word: string): boolean =>
  PASSWORD.test(word) || SHORT_PASSWORD.test(word) || TOKEN.test(word) || word === "key";

const STRONGEST_FIRST: SecretNameKind[] = ["password", "token", "key", "session", "login"];

/** `previous` is the word before the name, as in "api key". */
export function secretKindOf(name: string, previous = ""): SecretNameKind | undefined {
  const words = lowerCaseWords(name);
  const kinds = words.map((word, index) => {
    const kind = kindOfWord(word, words[index - 1] ?? previous.toLowerCase());
    const rest = words.slice(index + 1);
    if (!kind || kind === "login") return rest.some((it) => ID_WORDS.has(it)) ? undefined : kind;
    if (rest.every((it) => NEUTRAL_SUFFIXES.has(it)))
      return SHORT_PASSWORD.test(word) &&
        index > 0 &&
        /^[^a-z]+$|(?:db|sql|user|admin|root|smtp|mail|ssh|sudo|become|ldap)[._-]?p/i.test(name)
        ? "password"
        : kind;
    if (kind === "session") return rest.join() === "id" ? kind : undefined;
    // `TOKEN_LIFETIME` holds no token but `TOKEN_GITHUB` does, so an unknown suffix only weakens the kind.
    return ID_WORDS.has(rest.at(-1) ?? "") ? undefined : kind === "key" ? "login" : "key";
  });
  return STRONGEST_FIRST.find((kind) => kinds.includes(kind));
}

let stems: RegExp | undefined;
const NAME_START = /(?<=(?:([A-Za-z]{1,20}) )?([\w.-]{0,60}))/y;
const NAME_END = /(?:[\w.-]{0,60}\w)?/y;

/** Runs a sticky or global pattern from a position. */
export function execAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function findSecretNames(text: string): SecretName[] {
  stems ??= new RegExp(STEMS, "gi");
  const names: SecretName[] = [];
  const known = new Map<string, SecretNameKind | undefined>();
  for (let end = 0, stem = execAt(stems, text, 0); stem; stem = execAt(stems, text, end)) {
    const [, previous, head = ""] = execAt(NAME_START, text, stem.index) ?? [];
    const isLatin = stem[0] < "\u0400";
    end = stem.index + stem[0].length;
    if (isLatin) end += execAt(NAME_END, text, end)?.[0].length ?? 0;
    const start = stem.index - head.length;
    const name = text.slice(start, end);
    const key = `${previous} ${name}`;
    if (!known.has(key)) known.set(key, kindOfPhrase(name) ?? secretKindOf(name, previous));
    const kind = known.get(key);
    // Any short word turns up in base64 by chance.
    if (kind && !(isRandom(name, 16) || text[end] === "+")) names.push({ text: name, kind, start, end });
  }
  return names;
}

let translated: RegExp | undefined;

function kindOfPhrase(name: string): SecretNameKind | undefined {
  translated ??= new RegExp(`(?:${TRANSLATIONS}|identified by)$`, "i");
  return translated.test(name) ? "password" : /^(?:log|sign) [io]n$/i.test(name) ? "login" : undefined;
}
