// VS Code, and the editors that are built on it, store what belongs to a workspace in a folder named by a hash.

import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, ifReachable, isWithin, nativePath, realPath } from "@lorepin/core-store/internal";
import { asList, asObject, asText, parseObject } from "../json.ts";
import { isNear, withAncestors } from "../transcripts/folders.ts";
import { namesIn, textOf, watch } from "../transcripts/watched.ts";

/** The folder in which an editor has a folder of its own name. */
export function applicationData(env: Env): string {
  const home = homeFolder(env);
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    win32: env.APPDATA,
    darwin: join(home, "Library", "Application Support"),
  };
  return usual[process.platform] ?? (env.XDG_CONFIG_HOME || join(home, ".config"));
}

/** The path that a URI names, whether it is text or an object. It is "" for one that names no file of this machine. */
export function pathOf(uri: unknown): string {
  const { scheme, authority, path } = asObject(uri);
  const text = scheme === "file" ? `${authority ? `//${authority}` : ""}${asText(path)}` : asText(uri);
  // Parsing hundreds of URIs would double a hook's time here, and most have nothing to decode.
  const native = nativePath(/^file:\/\/\/[^%]*$/.test(text) ? text.slice("file://".length) : text);
  return isAbsolute(native) ? native : "";
}

/** The folders of a workspace that has several. Its file may have comments and trailing commas. */
export function foldersInWorkspaceFile(file: string): string[] {
  watch(file);
  const keepString = (_match: string, text = ""): string => text;
  const json = (file && textOf(file))
    .replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g, keepString)
    .replace(/("(?:\\.|[^"\\])*")|,(?=\s*[}\]])/g, keepString);
  return asList(parseObject(json.trim())?.folders)
    .map(({ path, uri }) => (path ? resolve(dirname(file), asText(path)) : pathOf(uri)))
    .filter(Boolean);
}

function foldersIn(description: string): string[] {
  const { folder, workspace } = parseObject(description) ?? {};
  return folder ? [pathOf(folder)].filter(Boolean) : foldersInWorkspaceFile(pathOf(workspace));
}

/** The folders of the workspace whose state is in `storage`. */
export const foldersOf = (storage: string): string[] => foldersIn(textOf(join(storage, "workspace.json")));

/** Where a conversation began. With several folders that is above them, so each project takes only its own part. */
export const commonFolder = (folders: string[]): string =>
  withAncestors(folders[0] ?? "").find((above) => above && folders.every((it) => isWithin(above, it))) ?? "";

/**
 * Returns a test of whether a workspace has a folder in, below or above the roots. A hook has no time to follow the links
 * in hundreds of paths, so it compares only those whose text could fit.
 */
export function nearTest(roots: string[], isHook: boolean): (folders: string[]) => boolean {
  const lowered = roots.map((root) => root.toLowerCase());
  const mayFit = (folder: string): boolean =>
    lowered.some((root) => root.startsWith(folder) || folder.startsWith(root));
  const fits = (folder: string): boolean =>
    isHook
      ? mayFit(folder.toLowerCase()) && isNear(roots, folder)
      : isNear(roots, ifReachable(() => realPath(folder)) ?? folder);
  return (folders) => folders.some(fits);
}

/** The storage folders of a profile's workspaces that are in, below or above the roots. */
export function workspacesNear(profile: string, roots: string[], isHook: boolean): string[] {
  const prefix = join(profile, "User", "workspaceStorage", sep);
  const isWanted = nearTest(roots, isHook);
  return namesIn(prefix)
    .map((name) => prefix + name)
    .filter((storage) => isWanted(foldersIn(textOf(`${storage}${sep}workspace.json`))));
}
