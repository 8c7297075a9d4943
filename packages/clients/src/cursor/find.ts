// Finds Cursor's conversations. One that is in a database is taken from there, since its JSON Lines have no results.

import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, nativePath } from "@lorepin/core-store/internal";
import { pathInDatabase } from "../transcripts/database.ts";
import { foldersNamedAfter, withAncestors } from "../transcripts/folders.ts";
import { exists, namesIn } from "../transcripts/watched.ts";
import { nearTest } from "../vscode/workspaces.ts";
import { agentTranscriptsIn } from "./agent-transcript.ts";
import { editorConversations, type Found } from "./editor-list.ts";
import { folderOfProject } from "./projects.ts";

/** The CLI names a folder of conversations by a hash of where they began. */
function inCli(env: Env, folders: string[]): Found[] {
  const homes = [env.CURSOR_CONFIG_DIR, env.XDG_CONFIG_HOME && join(env.XDG_CONFIG_HOME, "cursor")];
  const chats = [...homes, join(homeFolder(env), ".cursor")].flatMap((it) => (it ? join(it, "chats") : []));
  return chats.filter(exists).flatMap((parent) =>
    folders.flatMap((folder) => {
      const place = join(parent, process.getBuiltinModule("node:crypto").hash("md5", folder));
      const stores = namesIn(place).filter((id) => exists(join(place, id, "store.db")));
      return stores.map((id): Found => [id, pathInDatabase(join(place, id, "store.db"), id)]);
    }),
  );
}

export function findConversations(env: Env, roots: string[], since?: number): string[] {
  const isWanted = nearTest(roots, false);
  const data = env.CURSOR_DATA_DIR || join(homeFolder(env), ".cursor");
  const projects = foldersNamedAfter(join(data, "projects"), roots)
    .map((project) => ({ project, folder: folderOfProject(project) }))
    .filter(({ folder }) => folder && isWanted([folder]));
  // Hashing loads a module that would slow a hook, so a hook asks only about the folders that Cursor has been used in.
  const folders = [
    ...projects.map((it) => it.folder),
    ...(since === undefined ? roots.flatMap(withAncestors) : []),
  ];
  const found = new Map([
    ...projects.flatMap(({ project }) => agentTranscriptsIn(project)),
    ...inCli(env, [...new Set(folders.map(nativePath))]),
    ...editorConversations(env, roots, since),
  ]);
  return [...found.values()].filter(Boolean);
}
