// Whether the user has agreed to what a repository's config would run. It is kept in the user's own store, as hashes.
import { existsSync } from "node:fs";
import { LorepinError } from "../errors.ts";
import type { Env } from "../files/user-folders.ts";
import type { Location } from "../git/locate.ts";
import type { Schema } from "../store/schema-types.ts";
import type { Store } from "../store/store.ts";
import { userStoreFile, withUserStore } from "../store/user-store.ts";
import { clip, oneLine } from "../text.ts";
import { type ConfigDeclaration, declarationsIn } from "./declarations.ts";
import { configFiles } from "./files.ts";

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

/** Whether the user trusts what a project's config would run. */
export interface Trust {
  /** "withdrawn" if it was trusted and has changed since, and "empty" if it would run nothing. */
  state: "empty" | "trusted" | "untrusted" | "withdrawn";
  /** Such as "agents.fixer was changed". */
  changes: string[];
  /** When each entry was trusted as it is now. Empty unless all are. */
  since: Record<string, number>;
}

type TrustRow = { worktree: string; entry: string; hash: string; at: number };

/** An entry's name in the trust table, such as "agents.fixer". */
export const declarationKey = ({ section, name }: ConfigDeclaration): string => `${section}.${name}`;

/** Reads the user's entries, then the project's. Read them once, so that what is checked is what is used. */
export const readDeclarations = (location: Location | undefined, env: Env): ConfigDeclaration[] =>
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

const hashesOf = (declarations: ConfigDeclaration[]): Map<string, string> =>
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

function changesSince(rows: TrustRow[], now: Map<string, string>): string[] {
  const before = new Map(rows.map(({ entry, hash }) => [entry, hash]));
  const verb = (entry: string): string =>
    before.has(entry) ? (now.has(entry) ? "changed" : "removed") : "added";
  return [...new Set([...now.keys(), ...before.keys()])]
    .filter((entry) => now.get(entry) !== before.get(entry))
    .map((entry) => `${clip(oneLine(entry), 60)} was ${verb(entry)}`);
}

/** Compares the project's entries with the trusted ones. Trust holds in every checkout that has the same entries. */
export function trustOf(location: Location, env: Env, declarations = readDeclarations(location, env)): Trust {
  const now = hashesOf(declarations);
  if (now.size === 0) return { state: "empty", changes: [], since: {} };
  const sql = "SELECT worktree, entry, hash, at FROM trusted WHERE repository = ? ORDER BY at DESC";
  const rows = existsSync(userStoreFile(env))
    ? withTrusted(env, (store) => store.all<TrustRow>(sql, location.commonDir))
    : [];
  const changes = new Map(
    [...Map.groupBy(rows, ({ worktree }) => worktree)].map(([name, own]) => [name, changesSince(own, now)]),
  );
  const [fewest] = [...changes.values()].sort((a, b) => a.length - b.length);
  if (!fewest) return { state: "untrusted", changes: [], since: {} };
  if (fewest.length > 0)
    return { state: "withdrawn", changes: changes.get(location.worktree) ?? fewest, since: {} };
  const same = rows.filter(({ entry, hash }) => now.get(entry) === hash);
  return { state: "trusted", changes: [], since: Object.fromEntries(same.map((it) => [it.entry, it.at])) };
}

/** Changes whenever any repository's trust does. */
export const trustStamp = (env: Env): string =>
  JSON.stringify(withTrusted(env, (store) => store.get("SELECT count(*), total(at) FROM trusted")));

/** Trusts the project's entries. An unchanged entry keeps the time at which it was first trusted. */
export function grantTrust(
  { commonDir, worktree }: Location,
  env: Env,
  declarations: ConfigDeclaration[],
): void {
  const values = [commonDir, worktree, JSON.stringify(Object.fromEntries(hashesOf(declarations)))];
  const remove = `DELETE FROM trusted WHERE repository = ? AND worktree = ?
    AND (entry, hash) NOT IN (SELECT key, value FROM json_each(?))`;
  const add = "INSERT OR IGNORE INTO trusted SELECT ?1, ?2, key, value, ?4 FROM json_each(?3)";
  withTrusted(env, (store) =>
    store.transaction(() => {
      store.run(remove, ...values);
      store.run(add, ...values, Date.now());
    }),
  );
}

/** Withdraws trust in all of a repository's checkouts. */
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
