// Cursor names a project's folder after its path, with a dash for each run of symbols. Several paths can have one name.

import { lstatSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { ifReachable, realPath } from "@lorepin/core-store/internal";
import { parseObject } from "../json.ts";
import { namesIn, textOf } from "../transcripts/watched.ts";
import { pathOf } from "../vscode/workspaces.ts";

const isWindows = process.platform === "win32";

function slugOf(text: string): string {
  const slug = text.replace(/[^A-Za-z0-9]+/g, "-").replace(/^-|-$/g, "");
  return isWindows ? slug.toLowerCase() : slug;
}

/** The folders at or below `folder` whose paths from there have this slug. */
function foldersWithSlug(folder: string, slug: string): string[] {
  const below = namesIn(folder).flatMap((name) => {
    const part = slugOf(name);
    if (part !== "" && !`${slug}-`.startsWith(`${part}-`)) return [];
    const path = join(folder, name);
    // A name without Latin letters adds nothing to the slug, so a link of such a name could lead in circles.
    const isFolder = ifReachable(() => (part === "" ? lstatSync : statSync)(path))?.isDirectory();
    return isFolder ? foldersWithSlug(path, part === "" ? slug : slug.slice(part.length + 1)) : [];
  });
  return slug === "" ? [folder, ...below] : below;
}

/** The folder that a project's conversations began in, or "" unless Cursor names it or only one folder fits. */
export function folderOfProject(project: string): string {
  const named = pathOf(parseObject(textOf(join(project, ".workspace-trusted")))?.workspacePath);
  if (named) return named;
  const slug = slugOf(basename(project));
  const found = isWindows ? foldersWithSlug(`${slug[0]}:\\`, slug.slice(2)) : foldersWithSlug("/", slug);
  return new Set(found.map(realPath)).size === 1 ? (found[0] ?? "") : "";
}
