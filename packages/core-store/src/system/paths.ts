// How each system spells a path. The system is a parameter, so that tests on one of them cover all.

import { existsSync, readdirSync } from "node:fs";
import { posix, win32 } from "node:path";
import { ifReachable } from "../errors.ts";

/** An operating system, as `process.platform` names it. */
export type System = NodeJS.Platform;

/** A drive as `c:\`, as a URI's `/c:/`, or as Git Bash's `/c/`, Cygwin's `/cygdrive/c/` and WSL's `/mnt/c/`. */
const DRIVE = /^(?:[\\/]?([a-z]):|(?:\/cygdrive|\/mnt)?\/([a-z]))(?:[\\/]|$)/i;
const SHARE = /^[\\/]{2}[^\\/]+[\\/][^\\/]/;
/** `\\?\` lifts the limit on a path's length, and does not change its meaning. */
const LONG_PREFIX = /^[\\/]{2}[?.][\\/](?:(UNC[\\/])|(?=[a-z]:))/i;

function fromFileUri(text: string, windows: boolean): string {
  if (!/^file:\//i.test(text)) return text;
  try {
    return process.getBuiltinModule("node:url").fileURLToPath(text, { windows });
  } catch {
    // A URI without a drive is from another system. One that neither can read, such as of another host, is no path.
    return windows ? fromFileUri(text, false) : text;
  }
}

function windowsPath(text: string): string {
  const path = text.replace(LONG_PREFIX, (_prefix, share) => (share ? "\\\\" : ""));
  const [drive, named, mounted] = path.match(DRIVE) ?? [];
  if (!drive && !SHARE.test(path)) return text;
  return win32.resolve(drive ? `${(named ?? mounted)?.toUpperCase()}:\\${path.slice(drive.length)}` : path);
}

/** What is left of a name on a disk that ignores case and the way an accent is encoded. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** The names in a folder that differ from this one at most in case or in the encoding of accents. */
export const listedSpellings = (folder: string, name: string): string[] =>
  (ifReachable(() => readdirSync(folder)) ?? []).filter((it) => foldName(it) === foldName(name));

/** Whether the disk finds one file by both lists of names. Some disks give each spelling an inode of its own. */
const areOneFile = (one: string[], other: string[]): boolean =>
  [one, other].every((names) => existsSync(names.join("/"))) &&
  one.every(
    (name, at) => name === other[at] || listedSpellings(`${one.slice(0, at).join("/")}/`, name).length === 1,
  );

/** The ways to read and compare one system's paths. */
export interface PathRules {
  /** Turns any spelling of an absolute path, a `file:` URI too, into the system's own. Other text stays as it is. */
  nativePath(text: string): string;
  /** Like `nativePath`, with slashes between the names. This also changes a relative path. */
  slashedPath(text: string): string;
  /** Whether two spellings name one path. Links are not followed. */
  isSamePath(a: string, b: string): boolean;
  /** The path from a folder, with slashes: "" for the folder itself, and `undefined` if it lies outside. */
  pathWithin(folder: string, path: string): string | undefined;
  /** Whether a path is that folder or lies in it. Links are not followed. */
  isWithin(folder: string, path: string): boolean;
  /** Like `isWithin`, for git's paths with slashes. `place` is a file or a folder, and "" is the root. */
  coversPath(place: string, path: string): boolean;
}

const covers = (place: string, path: string): boolean =>
  place === "" || path === place || path.startsWith(`${place}/`);

/** Windows always ignores case. Elsewhere that depends on the disk, which is asked. */
function rulesFor(isWindows: boolean): PathRules {
  const { resolve, sep } = isWindows ? win32 : posix;
  const nativePath = (text: string): string =>
    isWindows ? windowsPath(fromFileUri(text, true)) : fromFileUri(text, false);
  const namesOf = (path: string): string[] => {
    const names = resolve(nativePath(path)).split(sep);
    return names.at(-1) === "" ? names.slice(0, -1) : names;
  };
  const pathWithin = (folder: string, path: string): string | undefined => {
    const [above, names] = [namesOf(folder), namesOf(path)];
    const start = names.slice(0, above.length);
    const [a, b] = [above.join(sep), start.join(sep)];
    const isSame = a === b || (foldName(a) === foldName(b) && (isWindows || areOneFile(above, start)));
    return isSame ? names.slice(above.length).join("/") : undefined;
  };
  return {
    nativePath,
    slashedPath: (text) => nativePath(text).replaceAll(sep, "/"),
    pathWithin,
    isSamePath: (a, b) => pathWithin(a, b) === "",
    isWithin: (folder, path) => pathWithin(folder, path) !== undefined,
    coversPath: isWindows ? (place, path) => covers(place.toLowerCase(), path.toLowerCase()) : covers,
  };
}

const [WINDOWS, POSIX] = [rulesFor(true), rulesFor(false)];

/** A system's rules for paths. */
export const pathRules = (system: System): PathRules => (system === "win32" ? WINDOWS : POSIX);

/** The system that a transcript's path is from. A path that only Windows can have is from there, and any other is from here. */
export const systemOfPath = (path: string, here: System = process.platform): System =>
  /^(?:(?:file:\/\/\/)?[a-z](?::|%3A)[\\/]|\\\\[^\\]+\\)/i.test(path) ? "win32" : here;

const own = pathRules(process.platform);

/** Turns any spelling of an absolute path, a `file:` URI too, into this system's own. Other text stays as it is. */
export const nativePath: PathRules["nativePath"] = own.nativePath;
/** Like `nativePath`, with slashes between the names. This also changes a relative path. */
export const slashedPath: PathRules["slashedPath"] = own.slashedPath;
/** Whether two spellings name one path on this system. Links are not followed. */
export const isSamePath: PathRules["isSamePath"] = own.isSamePath;
/** The path from a folder, with slashes: "" for the folder itself, and `undefined` if it lies outside. */
export const pathWithin: PathRules["pathWithin"] = own.pathWithin;
/** Whether a path, in any spelling, is that folder or lies in it. Links are not followed. */
export const isWithin: PathRules["isWithin"] = own.isWithin;
/** Like `isWithin`, for git's paths with slashes. `place` is a file or a folder, and "" is the root. */
export const coversPath: PathRules["coversPath"] = own.coversPath;
