import { rmSync, statSync } from "node:fs";
import { defineOperation, type Env, refusal } from "@lorepin/core-store";
import {
  ago,
  hasLiveStore,
  oneLine,
  onlyMatch,
  plural,
  removeTempFiles,
  type Snapshot,
  snapshotFolders,
  snapshotsIn,
  takeSnapshot,
} from "@lorepin/core-store/internal";
import * as z from "zod";

const SHORT_ID = 8;

export interface SnapshotFolderSummary {
  /** The store's id. */
  id: string;
  root: string;
  path: string;
  /** Its store is no longer where it was. */
  missing: boolean;
  bytes: number;
  snapshots: Snapshot[];
}

function listFolders(env: Env): SnapshotFolderSummary[] {
  const listed = snapshotFolders(env).flatMap((folder) => {
    const { id, root, path } = folder;
    const snapshots = snapshotsIn(folder);
    const bytes = snapshots.reduce((sum, { file }) => sum + statSync(file).size, 0);
    return snapshots.length > 0 ? { id, root, path, missing: !hasLiveStore(folder), bytes, snapshots } : [];
  });
  return listed.sort((a, b) => a.root.localeCompare(b.root));
}

export const save = defineOperation({
  name: "snapshot save",
  summary: "Back up the project's memory to your data folder now",
  effect: "write",
  catchUp: "conversations",
  worksPaused: true,
  input: z.object({
    daily: z.boolean().default(false).describe("Replace today's automatic snapshot instead of adding one"),
  }),
  async run(context, { daily }) {
    return { file: await takeSnapshot(context.project(), daily ? "daily" : "manual") };
  },
  render: ({ file }) => `Saved ${file}.`,
});

export const list = defineOperation({
  name: "snapshot list",
  summary: "List the snapshots of all your repositories, including deleted repositories",
  effect: "read",
  input: z.object({}),
  run: ({ env }) => listFolders(env),
  render(folders, _input, { paint }) {
    if (folders.length === 0) return "There are no snapshots.";
    const lines = folders.flatMap(({ id, root, missing, bytes, snapshots }) => [
      `${paint("bold", id.slice(0, SHORT_ID))}  ${oneLine(root)}${missing ? paint("yellow", " (deleted or moved)") : ""}`,
      `  ${plural(snapshots.length, "snapshot")}, ${(bytes / 1e6).toFixed(1)} MB; the latest ${ago(snapshots[0]?.at ?? "")}:`,
      `  ${paint("dim", oneLine(snapshots[0]?.file ?? ""))}`,
    ]);
    return [
      ...lines,
      "`lorepin import <file>` merges one, and `lorepin snapshot erase <id>` erases a repository's.",
    ].join("\n");
  },
});

export const erase = defineOperation({
  name: "snapshot erase",
  summary: "Permanently erase all snapshots of one repository",
  effect: "write",
  input: z.object({
    id: z.string().trim().min(4).describe("An id from `snapshot list`, or the start of it"),
  }),
  positional: ["id"],
  async run({ env, ui }, input) {
    const matches = listFolders(env).filter(({ id }) => id.startsWith(input.id.toLowerCase()));
    const folder = onlyMatch(matches, { given: input.id, noun: "snapshot folder", list: "snapshot list" });
    const what = `${plural(folder.snapshots.length, "snapshot")} of ${oneLine(folder.root)}`;
    if (!(await ui.confirm(`Erase ${what}? It cannot be undone.`, false, { isRisky: true })))
      throw refusal("Nothing was erased.", `Add --yes to erase ${what}.`);
    for (const { file } of folder.snapshots) rmSync(file);
    removeTempFiles(folder.path, 0);
    return folder;
  },
  render: ({ root, missing, snapshots }) =>
    `Erased ${plural(snapshots.length, "snapshot")} of ${oneLine(root)}. ${
      missing
        ? "Its pauses and what it has forgotten still hold in a new clone."
        : "Its store is still there, and will make new ones."
    }`,
});
