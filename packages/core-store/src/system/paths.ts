// How each system spells a path. The system is a parameter, so that tests on one of them cover all.

import { lstatSync } from "node:fs";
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
    // The URI names no file of this system, such as one on another host.
    return text;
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

function areOneFile(a: string, b: string): boolean {
  const [one, other] = [a, b].map((it) => ifReachable(() => lstatSync(it, { bigint: true })));
  return one !== undefined && one.ino === other?.ino && one.dev === other.dev;
}

/** The ways to read and compare one system's paths. */
export interface PathRules {
  /** Turns any spelling of an absolute path, a `file:` URI too, into the system's own. Other text stays as it is. */
  nativePath(text: string): string;
  /** Whether two spellings name one path. Links are not followed. */
  isSamePath(a: string, b: string): boolean;
  /** The path from a folder, with slashes: "" for the folder itself, and `undefined` if it lies outside. */
  pathWithin(folder: string, path: string): string | undefined;
  /** Whether a path is that folder or lies in it. Links are not followed. */
  isWithin(folder: string, path: string): boolean;
  /** Like `isWithin`, for git's paths with slashes. `place` is a file or a folder, and "" is the root. */
  coversPath(place: string, path: string): boolean;
}

/** A system's rules for paths. Windows always ignores case; elsewhere that depends on the disk, which is asked. */
export function pathRules(system: System): PathRules {
  const isWindows = system === "win32";
  const { resolve, sep } = isWindows ? win32 : posix;
  const nativePath = (text: string): string =>
    isWindows ? windowsPath(fromFileUri(text, true)) : fromFileUri(text, false);
  const namesOf = (path: string): string[] =>
    resolve(nativePath(path))
      .replace(isWindows ? /\\$/ : /\/$/, "")
      .split(sep);
  const pathWithin = (folder: string, path: string): string | undefined => {
    const [above, names] = [namesOf(folder), namesOf(path)];
    const [a, b] = [above.join(sep), names.slice(0, above.length).join(sep)];
    const isSame = a === b || (foldName(a) === foldName(b) && (isWindows || areOneFile(a, b)));
    return isSame ? names.slice(above.length).join("/") : undefined;
  };
  const covers = (place: string, path: string): boolean =>
    place === "" || path === place || path.startsWith(`${place}/`);
  return {
    nativePath,
    pathWithin,
    isSamePath: (a, b) => pathWithin(a, b) === "",
    isWithin: (folder, path) => pathWithin(folder, path) !== undefined,
    coversPath: isWindows ? (place, path) => covers(place.toLowerCase(), path.toLowerCase()) : covers,
  };
}

const here = pathRules(process.platform);

/** Turns any spelling of an absolute path, a `file:` URI too, into this system's own. Other text stays as it is. */
export const nativePath: PathRules["nativePath"] = here.nativePath;
/** Whether two spellings name one path on this system. Links are not followed. */
export const isSamePath: PathRules["isSamePath"] = here.isSamePath;
/** The path from a folder, with slashes: "" for the folder itself, and `undefined` if it lies outside. */
export const pathWithin: PathRules["pathWithin"] = here.pathWithin;
/** Whether a path, in any spelling, is that folder or lies in it. Links are not followed. */
export const isWithin: PathRules["isWithin"] = here.isWithin;
/** Like `isWithin`, for git's paths with slashes. `place` is a file or a folder, and "" is the root. */
export const coversPath: PathRules["coversPath"] = here.coversPath;
