// The copies of a store in its snapshot folder, and which of them are kept. Hooks load this.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { ifExists } from "../errors.ts";
import type { Store } from "../store/store.ts";
import { DAY_MS } from "../text.ts";
import type { SnapshotFolder } from "./folder.ts";

/** How many snapshots of each kind are kept, so that no kind pushes out another. */
const KEPT = { daily: 5, manual: 3, upgrade: 2 };

export type SnapshotKind = keyof typeof KEPT;

/** One saved copy of a store. */
export interface Snapshot {
  file: string;
  kind: SnapshotKind;
  /** ISO 8601, in whole seconds. */
  at: string;
}

/** The snapshots in a folder, newest first. */
export function snapshotsIn({ path }: Pick<SnapshotFolder, "path">): Snapshot[] {
  const names = (ifExists(() => readdirSync(path)) ?? []).sort().reverse();
  return names.flatMap((name) => {
    const [, day, time, kind] = name.match(/^([\d-]{10})T([\d-]{8})-(daily|manual|upgrade)\.db$/) ?? [];
    if (!time) return [];
    return { file: join(path, name), kind: kind as SnapshotKind, at: `${day}T${time.replaceAll("-", ":")}Z` };
  });
}

const dayOf = (at: string): string => at.slice(0, 10);

const fileFor = (path: string, kind: SnapshotKind, at: number): string =>
  join(path, `${new Date(at).toISOString().slice(0, 19).replaceAll(":", "-")}-${kind}.db`);

/**
 * Renames the snapshots dated `now` or later, as by a fast clock, so that none looks newer than the one taken now. They
 * keep their order, and those of different days stay a day apart.
 */
function redateBefore(path: string, now: number): void {
  let limit = Math.floor(now / 1000) * 1000;
  const moves = snapshotsIn({ path }).flatMap(({ file, kind, at }, index, all) => {
    const isDayBefore = dayOf(at) !== dayOf(all[index - 1]?.at ?? at);
    const isInOrder = Date.parse(at) < limit;
    limit = isInOrder ? Date.parse(at) : limit - (isDayBefore ? DAY_MS : 1000);
    return isInOrder ? [] : [[file, fileFor(path, kind, limit)] as const];
  });
  // Another process may be doing the same.
  for (const [from, to] of moves.reverse()) ifExists(() => renameSync(from, to));
}

/** Deletes the snapshots over each kind's limit. Of the daily ones, only the last of each day is kept. */
function removeSurplus(path: string): void {
  for (const [kind, snapshots] of Map.groupBy(snapshotsIn({ path }), (it) => it.kind)) {
    const periods = Map.groupBy(snapshots, ({ at }) => (kind === "daily" ? dayOf(at) : at));
    const kept = Array.from(periods.values(), ([newest]) => newest).slice(0, KEPT[kind]);
    for (const snapshot of snapshots) if (!kept.includes(snapshot)) rmSync(snapshot.file, { force: true });
  }
}

/** Moves a folder's snapshots into another, which then keeps as many of each kind as any folder does. */
export function moveSnapshots(from: SnapshotFolder, to: SnapshotFolder): void {
  for (const { file } of snapshotsIn(from)) {
    const target = join(to.path, basename(file));
    if (!existsSync(target)) renameSync(file, target);
  }
  removeSurplus(to.path);
}

/** Saves a copy of the store, and returns its file. */
export function saveSnapshot(store: Store, { path }: SnapshotFolder, kind: SnapshotKind): string {
  const now = Date.now();
  redateBefore(path, now);
  const file = fileFor(path, kind, now);
  store.copyTo(file);
  removeSurplus(path);
  return file;
}
