// Whether the user has agreed to what a repository's config would run. It is kept in the user's own store, as hashes.
import { existsSync } from "node:fs";
import { type Declaration, declarationsIn } from "./config/declarations.ts";
import { configFiles } from "./config/files.ts";
import { LorepinError } from "./errors.ts";
import type { Location } from "./locate.ts";
import type { Schema, Store } from "./store.ts";
import { clip, oneLine } from "./text.ts";
import type { Env } from "./user-folders.ts";
import { userStoreFile, withUserStore } from "./user-store.ts";

const trustSchema: Schema = {
  owner: "trust",
  migrations: [
    `CREATE TABLE trusted (
       repository TEXT NOT NULL,
       worktree TEXT NOT NULL,
       entry TEXT NOT NULL,
       hash TEXT NOT NULL,
       at INTEGER NOT NULL,
       PRIMARY KEY (repository, worktree, entry)
     ) STRICT;`,
  ],
};

export interface Trust {
  /** "withdrawn" if it was trusted and has changed since, and "empty" if it would run nothing. */
  state: "empty" | "trusted" | "untrusted" | "withdrawn";
  /** Such as "agents.fixer was changed". */
  changes: string[];
  /** When each entry was trusted as it is now. Empty unless all are. */
  since: Record<string, number>;
}

type Row = { worktree: string; entry: string; hash: string; at: number };

export const declarationKey = ({ section, name }: Declaration): string => `${section}.${name}`;

/** The user's own, then the project's. What is checked must be what is used, so read them once. */
export const readDeclarations = (location: Location | undefined, env: Env): Declaration[] =>
  configFiles(location, env).flatMap(declarationsIn);

/** Comments, layout and the order of keys make no difference. */
function hashOf(value: unknown): string {
  const sorted = (_key: string, it: unknown): unknown =>
    it && typeof it === "object" && !Array.isArray(it)
      ? Object.fromEntries(Object.entries(it).sort(([a], [b]) => (a < b ? -1 : 1)))
      : it;
  // Loaded here, since most projects' hooks never need it.
  return process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(value, sorted));
}

const hashesOf = (declarations: Declaration[]): Map<string, string> =>
  new Map(
    declarations
      .filter(({ scope }) => scope === "project")
      .map((it) => [declarationKey(it), hashOf(it.value)]),
  );

const withTrusted = <T>(env: Env, work: (store: Store) => T): T =>
  withUserStore(env, (store) => {
    store.use(trustSchema);
    return work(store);
  });

function changesSince(rows: Row[], now: Map<string, string>): string[] {
  const before = new Map(rows.map(({ entry, hash }) => [entry, hash]));
  return [...new Set([...now.keys(), ...before.keys()])]
    .filter((entry) => now.get(entry) !== before.get(entry))
    .map(
      (entry) =>
        `${clip(oneLine(entry), 60)} was ${before.has(entry) ? (now.has(entry) ? "changed" : "removed") : "added"}`,
    );
}

/** What was trusted in one checkout holds in all that have the same. */
export function trustOf(location: Location, env: Env, declarations = readDeclarations(location, env)): Trust {
  const now = hashesOf(declarations);
  if (now.size === 0) return { state: "empty", changes: [], since: {} };
  const sql = "SELECT worktree, entry, hash, at FROM trusted WHERE repository = ? ORDER BY at DESC";
  const rows = existsSync(userStoreFile(env))
    ? withTrusted(env, (store) => store.all<Row>(sql, location.commonDir))
    : [];
  const changes = new Map(
    [...Map.groupBy(rows, ({ worktree }) => worktree)].map(([name, own]) => [name, changesSince(own, now)]),
  );
  const [any] = [...changes.values()].sort((a, b) => a.length - b.length);
  if (!any) return { state: "untrusted", changes: [], since: {} };
  if (any.length > 0)
    return { state: "withdrawn", changes: changes.get(location.worktree) ?? any, since: {} };
  const same = rows.filter(({ entry, hash }) => now.get(entry) === hash);
  return {
    state: "trusted",
    changes: [],
    since: Object.fromEntries(same.map(({ entry, at }) => [entry, at])),
  };
}

/** Changes whenever any repository's trust does. */
export const trustStamp = (env: Env): string =>
  JSON.stringify(withTrusted(env, (store) => store.get("SELECT count(*), total(at) FROM trusted")));

/** An entry that was trusted before, and is the same, keeps its time. */
export function grantTrust({ commonDir, worktree }: Location, env: Env, declarations: Declaration[]): void {
  const hashes = hashesOf(declarations);
  withTrusted(env, (store) =>
    store.transaction(() => {
      const sql = "SELECT entry, hash FROM trusted WHERE repository = ? AND worktree = ?";
      for (const { entry, hash } of store.all<Row>(sql, commonDir, worktree)) {
        if (hashes.get(entry) !== hash)
          store.run(
            "DELETE FROM trusted WHERE repository = ? AND worktree = ? AND entry = ?",
            commonDir,
            worktree,
            entry,
          );
      }
      for (const [entry, hash] of hashes)
        store.run(
          "INSERT OR IGNORE INTO trusted VALUES (?, ?, ?, ?, ?)",
          commonDir,
          worktree,
          entry,
          hash,
          Date.now(),
        );
    }),
  );
}

export function revokeTrust({ commonDir }: Location, env: Env): void {
  withTrusted(env, (store) => store.run("DELETE FROM trusted WHERE repository = ?", commonDir));
}

/** Why a repository's agents do not run, or `undefined` if they do. */
export function trustError({ state, changes }: Trust): LorepinError | undefined {
  if (state === "empty" || state === "trusted") return undefined;
  const which = [...changes.slice(0, 3), ...(changes.length > 3 ? ["and more"] : [])].join(", ");
  const problem =
    state === "untrusted"
      ? "The agents and commands in .lorepin/config.json are not trusted yet, and do not run."
      : `Trust in .lorepin/config.json is withdrawn, since it has changed (${which}).`;
  return new LorepinError("UNTRUSTED", problem, { hint: "Run `lorepin trust` to see what it would run." });
}
