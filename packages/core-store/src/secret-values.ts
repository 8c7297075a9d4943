// Telling a secret from the code or prose that can stand in the same place.

export type Groups = Record<string, string | undefined>;

const PLACEHOLDER =
  /^(?:\$\{|\$\(|\$[A-Z_]+$|process\.env\.\w+[,;.)]*$|\{\{|<|\[redacted\]|\*+$|\.\.\.$|(?:include|omit|same-origin)$)/;
const NOT_A_VALUE = /^(?:true|false|null|nil|none|undefined|string|str|number|int|bool(?:ean)?|required)$/i;
/** A call, an index, a dotted name or a type's name. */
const CODE =
  /^(?:[A-Za-z_.]{2,80}(?:\d*[([](?:$|.*[)\]])|[([]\D*$)|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|(?:[A-Z][a-z]{2,20}){2,8}$)/;
const ALGORITHM =
  /^(?:sha-?\d{1,3}|md5|base(?:32|58|64)|argon2|pbkdf2|utf-?\d+|[hre]s(?:256|384|512)|aes-?\d{3}|oauth2|ed25519|\d+)(?:id)?(?:-[a-z]+)?$/i;

export const isPlaceholder = ({ secret = "" }: Groups): boolean => PLACEHOLDER.test(secret);
const looksRandom = (value: string, length: number): boolean =>
  value.length >= length && /[\d!@#$%^&*+]|[a-z][A-Z].*[a-z][A-Z]/.test(value) && !CODE.test(value);
export const isOrdinary =
  (length: number) =>
  (groups: Groups): boolean =>
    isPlaceholder(groups) || !looksRandom(groups.secret ?? "", length);

/** `NAME=value` is always a setting; `token: expired` and `token = next()` are prose and code. */
export function isHarmless({ name = "", sign, quote, secret = "", end }: Groups): boolean {
  const value = secret.replace(/[,;.]+$|(?<!\(.*)\)[),;]*$/, "");
  const isShouted = name === name.toUpperCase();
  const isPassword = /^(?:pass|pwd|secret)/i.test(name);
  if (PLACEHOLDER.test(secret) || !/[\p{L}\d]/u.test(value) || (!isPassword && /^\d{1,7}$/.test(value)))
    return true;
  // Most keys are keys of maps and caches, and most passes are a test's.
  if (/^key/i.test(name))
    return !/^(?:KEY|Key)/.test(name) || !looksRandom(value, isShouted ? 12 : 20) || !/\d/.test(value);
  if (/^(?:pass|pwd)$/i.test(name) && sign !== "=" && !quote) return isUnlikeASecret({ secret });
  if (quote && quote !== "`") return false;
  if (
    NOT_A_VALUE.test(value) ||
    (value.toLowerCase().endsWith(name.toLowerCase()) && /^[a-z_.]+$/.test(value) && !isPassword)
  )
    return true;
  if (sign === "=" && isShouted) return false;
  if (CODE.test(value)) return true;
  const standsAlone = end !== undefined || quote !== undefined;
  return sign !== "=" && !looksRandom(value, 6) && !(standsAlone && (isPassword || isShouted));
}

/** After a mere space most words are prose, paths or short hashes, so only letters mixed with digits count. */
export function isUnlikeASecret({ secret = "" }: Groups): boolean {
  const value = secret.replace(/[,;.)]+$/, "");
  const isMixed = /[A-Za-z]/.test(value) && /\d/.test(value) && value.length >= 8;
  const isPathOrVersion = /^v?\d+\.\d|\.[a-z]{1,4}(?::\d+)*$|^[([<$]/.test(value);
  return !isMixed || isPathOrVersion || ALGORITHM.test(value) || /^[0-9a-f]{7,12}$/.test(value);
}
