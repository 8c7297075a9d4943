// The imports and restores that `init` and `doctor` offer.

import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { DoctorFinding, Feature } from "@lorepin/core-store";
import { type Context, explain, type Location, requireLocation, Store } from "@lorepin/core-store";
import {
  ago,
  createGit,
  describeClone,
  ifExists,
  loadWithheld,
  relatedFolders,
  removeCaches,
  schemasOf,
  snapshotFolderOf,
  tempFileFor,
} from "@lorepin/core-store/internal";
import { mergeDeletedClones } from "./deleted-clones.ts";
import { IMPORTERS, importTool } from "./importers/tools.ts";
import { mergeStaged, withStaged } from "./merge-staged.ts";
import { offerRemoteMemory } from "./remote/offer.ts";
import { hasChanges, type ImportResult, renderImportResult } from "./report.ts";
import { latestSnapshots, type RestorableSnapshot } from "./restorable.ts";

/** What `init` found to import, and whether it did. */
export interface ImportOffer {
  /** The argument that `lorepin import` takes for it, or "remote". */
  source: string;
  imported: ImportResult | null;
  /** For a snapshot that may be another project's: where its repository was. */
  unsureOf?: string;
}

const placeAndTime = ({ root, at }: RestorableSnapshot): string => `in ${root} ${ago(at)}`;

async function restore(context: Context, source: string, isWanted: boolean): Promise<ImportOffer> {
  if (!isWanted) return { source, imported: null };
  const counts = await withStaged(context, source, (staged) => mergeStaged(context, staged, {}));
  return { source, imported: { source, dryRun: false, counts, unreadable: [], advice: [] } };
}

/** Offers every clone's snapshot, since each may have what another lacks. `--yes` accepts none that is doubtful. */
async function offerSnapshots(context: Context): Promise<ImportOffer[]> {
  const project = context.project();
  const { location, git, env } = project;
  const clone = await describeClone(location, git, snapshotFolderOf(project).firstCommit);
  await mergeDeletedClones(await relatedFolders(clone, env), context.features);
  const snapshots = latestSnapshots(await relatedFolders(clone, env));
  const own = snapshots.filter(({ isSame }) => isSame);
  const question = `Restore this repository's memory, as it was ${own.map(placeAndTime).join(" and ")}?`;
  const isWanted = own.length > 0 && (await context.ui.confirm(question, false));
  const offers: ImportOffer[] = [];
  for (const snapshot of own) offers.push(await restore(context, snapshot.file, isWanted));
  for (const snapshot of snapshots.filter(({ isSame }) => !isSame)) {
    const doubt = `The repository that was ${placeAndTime(snapshot)} may be this project or another. Import its memory?`;
    const isMeant = await context.ui.confirm(doubt, false, { isRisky: true, isGuess: true });
    offers.push({ ...(await restore(context, snapshot.file, isMeant)), unsureOf: snapshot.root });
  }
  return offers;
}

async function offerTool(context: Context, source: string): Promise<ImportOffer[]> {
  if (!IMPORTERS[source]?.hasData(context.project()) || !hasChanges(await importTool(context, source, true)))
    return [];
  const isWanted = await context.ui.confirm(`Import what ${source} has stored for this project?`, false);
  return [{ source, imported: isWanted ? await importTool(context, source, false) : null }];
}

async function offerRemote(context: Context): Promise<ImportOffer[]> {
  const counts = await offerRemoteMemory(context);
  if (counts === undefined) return [];
  const imported = counts && { source: "the remote", dryRun: false, counts, unreadable: [], advice: [] };
  return [{ source: "remote", imported }];
}

/** Offers earlier snapshots, the remote's memory and other tools' data. An error only warns, so that the project is still set up. */
export async function offerImports(context: Context, isNewStore: boolean): Promise<ImportOffer[]> {
  const skip = (error: unknown): ImportOffer[] => {
    context.warn(explain(error));
    return [];
  };
  const offers = isNewStore ? await offerSnapshots(context).catch(skip) : [];
  if (isNewStore) offers.push(...(await offerRemote(context).catch(skip)));
  for (const name of Object.keys(IMPORTERS)) offers.push(...(await offerTool(context, name).catch(skip)));
  return offers;
}

/** Says what was imported, or how to import it later. */
export function renderOffer({ source, imported, unsureOf }: ImportOffer): string {
  if (imported && source === "remote" && !hasChanges(imported))
    return "Synced with your remote, which had nothing new.";
  if (imported) return renderImportResult(imported);
  if (unsureOf)
    return `The repository in ${unsureOf} may be this project or another. If it is this one, \`lorepin import ${JSON.stringify(source)}\` brings its memory in.`;
  if (source === "remote")
    return "Your remote has memory for this repository. `lorepin remote sync` brings it in.";
  if (source in IMPORTERS) return `${source} has data here. \`lorepin import ${source}\` brings it in.`;
  return `This repository has a snapshot of an earlier memory. \`lorepin import ${JSON.stringify(source)}\` brings it in.`;
}

/** Replaces a damaged store with a snapshot, and returns the path that the damaged one was moved to. */
async function replaceStore(location: Location, file: string, features: readonly Feature[]): Promise<string> {
  const { storeFile, dataDir } = location;
  const kept = join(dataDir, `damaged-${Date.now()}.db`);
  using draft = tempFileFor(storeFile);
  copyFileSync(file, draft.file);
  {
    using store = Store.open(draft.file);
    store.use(...schemasOf(features));
    // Like a new store, it has yet to load the pauses and tombstones that the repository got after the snapshot.
    store.run("UPDATE identity SET withheld = NULL");
    store.useFastestJournal();
  }
  for (const suffix of ["-wal", "-shm", "-journal", ""])
    ifExists(() => renameSync(storeFile + suffix, kept + suffix));
  renameSync(draft.file, storeFile);
  // The caches hold rows that the snapshot lacks, under numbers that will now be reused.
  await removeCaches(location, features);
  return kept;
}

/** Offers to replace a damaged store. Returns `undefined` if no snapshot is certainly of this repository. */
export async function offerRestore(context: Context, message: string): Promise<DoctorFinding | undefined> {
  const { cwd, env, ui } = context;
  const location = requireLocation(cwd);
  const folders = await relatedFolders(await describeClone(location, createGit(location.root, { env })), env);
  const snapshots = latestSnapshots(folders.filter(({ isSame }) => isSame));
  const own = snapshots.find(({ dataDir }) => dataDir === location.dataDir);
  const snapshot = own ?? snapshots[0];
  if (!snapshot) return undefined;
  const which = `the snapshot from ${ago(snapshot.at)}${own ? "" : `, of ${snapshot.root}`}`;
  if (!(await ui.confirm(`The store is damaged. Put ${which} in its place?`, false)))
    return { status: "fail", message, hint: `\`lorepin doctor --yes\` restores ${which}.` };
  const kept = await replaceStore(location, snapshot.file, context.features);
  await loadWithheld(context.project());
  return {
    status: "warn",
    message: `Restored ${which}. Transcripts and git fill in what they can.`,
    hint: `The damaged store is ${kept}; \`forget\` does not reach it, so delete it when you are done with it.`,
  };
}
