// Copies of each store in the user's data folder, which outlive the repository. Hooks load this.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ifExists } from "../errors.ts";
import { type Location, mainCheckout } from "../locate.ts";
import { projectId } from "../state/registry.ts";
import type { Store } from "../store.ts";
import { type Env, userDataFolder } from "../user-folders.ts";

const KEPT = { daily: 5, upgrade: 2 };
const ABOUT = "about.txt";

interface Place {
  store: Store;
  location: Location;
  env: Env;
}

/** The snapshots of one store. */
export interface Shelf {
  folder: string;
  /** Where its checkout and the store itself were. */
  root: string;
  dataDir: string;
  /** What its clones have in common. */
  marks: string[];
  /** Newest first. */
  snapshots: { file: string; at: string }[];
}

const shelvesFolder = (env: Env): string => join(userDataFolder(env), "snapshots");
const namesIn = (folder: string): string[] => (ifExists(() => readdirSync(folder)) ?? []).sort().reverse();

function shelfAt(folder: string): Shelf {
  const [root = "", dataDir = "", ...marks] =
    ifExists(() => readFileSync(join(folder, ABOUT), "utf8"))?.split("\n") ?? [];
  const snapshots = namesIn(folder).flatMap((name) => {
    const [, day, time] = name.match(/^([\d-]{10})T([\d-]{8})-\w+\.db$/) ?? [];
    return time ? { file: join(folder, name), at: `${day}T${time.replaceAll("-", ":")}Z` } : [];
  });
  return { folder, root, dataDir, marks, snapshots };
}

export const allShelves = (env: Env): Shelf[] =>
  namesIn(shelvesFolder(env)).map((name) => shelfAt(join(shelvesFolder(env), name)));

export const shelfOf = ({ store, env }: Place): Shelf => shelfAt(join(shelvesFolder(env), projectId(store)));

/** In milliseconds. */
export const snapshotAge = (place: Place): number =>
  Date.now() - Date.parse(shelfOf(place).snapshots[0]?.at ?? "1970");

/** Gives its file. Without `marks`, those of the last time stay. */
export function saveSnapshot(place: Place, kind: keyof typeof KEPT, marks?: string[]): string {
  const { folder, ...before } = shelfOf(place);
  const file = join(folder, `${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}-${kind}.db`);
  place.store.copyTo(file);
  const about = [mainCheckout(place.location).root, place.location.dataDir, ...(marks ?? before.marks)];
  writeFileSync(join(folder, ABOUT), about.join("\n"));
  const ofKind = namesIn(folder).filter((name) => name.endsWith(`-${kind}.db`));
  for (const name of ofKind.slice(KEPT[kind])) rmSync(join(folder, name), { force: true });
  return file;
}
