// What `init` and `doctor` offer to bring back or bring over.
import { ago, type Context, explain, requireLocation } from "@lorepin/core-store";
import { importTool, TOOLS } from "../import/tools.ts";
import type { Finding } from "../setup/findings.ts";
import { type Imported, isNews, renderImported } from "./report.ts";
import { latestSnapshots, replaceStore } from "./shelves.ts";
import { takeIn, withStaged } from "./take-in.ts";

export interface Offer {
  /** What `import` takes for it. */
  source: string;
  imported: Imported | null;
}

/** All of them, merged: one clone may have what another lacks, or has forgotten. */
async function offerSnapshots(context: Context): Promise<Offer[]> {
  const snapshots = await latestSnapshots(context.project().location, context.env);
  const places = snapshots.map(({ root, at }) => `in ${root} ${ago(at)}`).join(" and ");
  const isWanted =
    snapshots.length > 0 &&
    (await context.ui.confirm(`Restore this repository's memory, as it was ${places}?`, false));
  const offers: Offer[] = [];
  for (const { file: source } of snapshots) {
    const counts = isWanted && (await withStaged(context, source, (staged) => takeIn(context, staged, {})));
    offers.push({
      source,
      imported: counts ? { source, dryRun: false, counts, unreadable: [], advice: [] } : null,
    });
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

export function renderOffer({ source, imported }: Offer): string {
  if (imported) return renderImported(imported);
  const [found, named] =
    source in TOOLS
      ? [`${source} has data here`, source]
      : ["This repository has a snapshot of an earlier memory", JSON.stringify(source)];
  return `${found}. \`lorepin import ${named}\` brings it in.`;
}

/** For a store that is damaged. Gives nothing if there is no snapshot of it. */
export async function offerRestore({ cwd, env, ui }: Context, message: string): Promise<Finding | undefined> {
  const location = requireLocation(cwd);
  const [snapshot] = await latestSnapshots(location, env);
  if (!snapshot) return undefined;
  const which = `the snapshot from ${ago(snapshot.at)}${snapshot.isOwn ? "" : `, of ${snapshot.root}`}`;
  if (!(await ui.confirm(`The store is damaged. Put ${which} in its place?`, false)))
    return { status: "fail", message, hint: `\`lorepin doctor --yes\` restores ${which}.` };
  const kept = replaceStore(location, snapshot);
  return {
    status: "warn",
    message: `Restored ${which}. Transcripts and git fill in what they can.`,
    hint: `The damaged store is ${kept}; \`forget\` does not reach it, so delete it when you are done with it.`,
  };
}
