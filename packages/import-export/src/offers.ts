// What `init` and `doctor` offer to bring back or bring over.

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
  tempFileFor,
} from "@lorepin/core-store/internal";
import { mergeDeletedClones } from "./deleted-clones.ts";
import { importTool, TOOLS } from "./importers/tools.ts";
import { mergeStaged, withStaged } from "./merge-staged.ts";
import { type Imported, isNews, renderImported } from "./report.ts";
import { latestSnapshots, type Restorable } from "./restorable.ts";

export interface Offer {
  /** What `import` takes for it. */
  source: string;
  imported: Imported | null;
  /** For a snapshot that may be another project's: where its repository was. */
  unsureOf?: string;
}

const placeAndTime = ({ root, at }: Restorable): string => `in ${root} ${ago(at)}`;

async function restore(context: Context, { file: source }: Restorable, isWanted: boolean): Promise<Offer> {
  const counts =
    isWanted && (await withStaged(context, source, (staged) => mergeStaged(context, staged, {})));
  return { source, imported: counts ? { source, dryRun: false, counts, unreadable: [], advice: [] } : null };
}

/** Those of all clones are merged, since one may have what another lacks. `--yes` takes none that may be another project's. */
async function offerSnapshots(context: Context): Promise<Offer[]> {
  const { location, git, env } = context.project();
  const clone = await describeClone(location, git);
  await mergeDeletedClones(await relatedFolders(clone, env), context.features);
  const snapshots = latestSnapshots(await relatedFolders(clone, env));
  const own = snapshots.filter(({ isSame }) => isSame);
  const question = `Restore this repository's memory, as it was ${own.map(placeAndTime).join(" and ")}?`;
  const isWanted = own.length > 0 && (await context.ui.confirm(question, false));
  const offers: Offer[] = [];
  for (const snapshot of own) offers.push(await restore(context, snapshot, isWanted));
  for (const snapshot of snapshots.filter(({ isSame }) => !isSame)) {
    const doubt = `The repository that was ${placeAndTime(snapshot)} may be this project or another. Take in its memory?`;
    const isMeant = await context.ui.confirm(doubt, false, { isRisky: true, isGuess: true });
    offers.push({ ...(await restore(context, snapshot, isMeant)), unsureOf: snapshot.root });
  }
  return offers;
}

async function offerTool(context: Context, source: string): Promise<Offer[]> {
  const { location, env } = context.project();
  if (!TOOLS[source]?.isHere(location.root, env) || !isNews(await importTool(context, source, true)))
    return [];
  const isWanted = await context.ui.confirm(`Import what ${source} has stored for this project?`, false);
  return [{ source, imported: isWanted ? await importTool(context, source, false) : null }];
}

/** None of it keeps the project from being set up. */
export async function offerImports(context: Context, isNewStore: boolean): Promise<Offer[]> {
  const steps = [
    ...(isNewStore ? [() => offerSnapshots(context)] : []),
    ...Object.keys(TOOLS).map((name) => () => offerTool(context, name)),
  ];
  const offers: Offer[] = [];
  for (const step of steps)
    await step().then(
      (some) => offers.push(...some),
      (error) => context.warn(explain(error)),
    );
  return offers;
}

export function renderOffer({ source, imported, unsureOf }: Offer): string {
  if (imported) return renderImported(imported);
  if (unsureOf)
    return `The repository in ${unsureOf} may be this project or another. If it is this one, \`lorepin import ${JSON.stringify(source)}\` brings its memory in.`;
  const [found, named] =
    source in TOOLS
      ? [`${source} has data here`, source]
      : ["This repository has a snapshot of an earlier memory", JSON.stringify(source)];
  return `${found}. \`lorepin import ${named}\` brings it in.`;
}

/** Puts a snapshot in a damaged store's place, and gives where that is kept now. */
async function replaceStore(
  location: Location,
  { file }: Restorable,
  features: readonly Feature[],
): Promise<string> {
  const { storeFile, dataDir } = location;
  const kept = join(dataDir, `damaged-${Date.now()}.db`);
  using draft = tempFileFor(storeFile);
  copyFileSync(file, draft.file);
  {
    using store = Store.open(draft.file);
    store.use(...schemasOf(features));
    // Like a new store, it has yet to learn of the repository's later pauses and forgetting.
    store.run("UPDATE identity SET withheld = NULL");
    store.useFastestJournal();
  }
  for (const suffix of ["-wal", "-shm", "-journal", ""])
    ifExists(() => renameSync(storeFile + suffix, kept + suffix));
  renameSync(draft.file, storeFile);
  // They have what the snapshot lacks, under numbers that will be given out again.
  await removeCaches(location, features);
  return kept;
}

/** For a store that is damaged. Gives nothing if there is no snapshot that is certainly of its repository. */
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
  const kept = await replaceStore(location, snapshot, context.features);
  await loadWithheld(context.project());
  return {
    status: "warn",
    message: `Restored ${which}. Transcripts and git fill in what they can.`,
    hint: `The damaged store is ${kept}; \`forget\` does not reach it, so delete it when you are done with it.`,
  };
}
