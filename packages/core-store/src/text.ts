// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are what this matches
const TERMINAL_ESCAPE = /\u001b\[[0-9;?]{0,40}[A-Za-z]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what this matches
const BLANK_OR_CONTROL = /[\s\u0000-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]+/g;

/** Removes terminal escapes, such as colours. */
export const stripEscapes = (text: string): string => text.replace(TERMINAL_ESCAPE, "");

/** Text that cannot start a line of its own, move a terminal's cursor or reverse its direction. */
export const oneLine = (text: string): string => stripEscapes(text).replace(BLANK_OR_CONTROL, " ").trim();

/** Text that keeps its lines and tabs, and cannot move a terminal's cursor. */
export const printable = (text: string): string =>
  stripEscapes(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");

/** Spells out the characters that a terminal would hide or obey, for text under review, such as a command. */
export const showInvisible = (text: string): string =>
  text.replace(/\r(?!\n)|[^\P{C}\r\n\t]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);

/** A branch as a message names it: "branch main", or "a detached HEAD". */
export const nameBranch = (branch: string | null): string =>
  branch === null ? "a detached HEAD" : `branch ${clip(oneLine(branch), 100)}`;

/** At most `size` characters, ending in an ellipsis if cut, and at a space where one is near. */
export function clip(text: string, size: number): string {
  if (text.length <= size) return text;
  const space = text.lastIndexOf(" ", size - 1);
  const head = text.slice(0, space > size - 16 && space > size / 2 ? space : size - 1);
  return `${head.replace(/[\ud800-\udbff]$/, "")}…`;
}

/** At most `size` characters, from both ends: long messages put their point first or last. */
export function clipMiddle(text: string, size: number): string {
  if (text.length <= size) return text;
  const tail = text.slice(-Math.floor(size / 2)).replace(/^[\udc00-\udfff]/, "");
  return `${clip(text, size - tail.length - 1)} ${tail}`;
}

/** Such as "1 file" or "2 files". */
export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A commit's hash in seven digits. */
export const shortSha = (sha: string): string => sha.slice(0, 7);

/** The milliseconds in a day. */
export const DAY_MS = 86_400_000;

/** Local time to the minute, such as "2026-12-28 17:02". */
export function localTime(at: number): string {
  const shifted = at - new Date(at).getTimezoneOffset() * 60_000;
  return new Date(shifted).toISOString().slice(0, 16).replace("T", " ");
}

/** Such as "3 days ago". Written out, since loading `Intl` would cost a hook more than all its queries. */
export function ago(at: number | string): string {
  const minutes = Math.floor((Date.now() - new Date(at).getTime()) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${plural(minutes, "minute")} ago`;
  if (minutes < 48 * 60) return `${plural(Math.floor(minutes / 60), "hour")} ago`;
  return `${plural(Math.round(minutes / (24 * 60)), "day")} ago`;
}

/** A text's first words, fit for a file's name on any system. */
export function slug(text: string, separator = "-"): string {
  const words =
    text
      .slice(0, 200)
      .normalize()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return clip(words.join(" "), 48).replace(/ ?…$/, "").replaceAll(" ", separator);
}

/** Turns CRLF and CR into LF. */
export const plainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");
