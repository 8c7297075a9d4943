import { basename, dirname } from "node:path";
import { type Location, redact } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import type { ProjectStore } from "./branch-texts.ts";
import { projectStateSchema } from "./schema.ts";

/** What a scan of the project's files found. */
export interface ProjectStack {
  name: string | null;
  description: string | null;
  languages: string[];
  frameworks: string[];
  /** Those of `frameworks` that only tests use. */
  testFrameworks?: string[];
  buildTools: string[];
  ci: string[];
  infrastructure: string[];
  /** Such as "npm test". */
  commands: string[];
}

/** What a project is, and how far along it is. */
export interface Profile {
  name: string;
  description: string | null;
  stage: string | null;
  blockers: string[];
  stack: ProjectStack | null;
}

/**
 * The name of the folder that holds the repository. A linked worktree's own folder is named after its task, so the
 * name comes from the git folder: `shop/.git`, `shop/.bare` and `shop.git` are all "shop".
 */
function folderName({ root, worktree, commonDir }: Location): string {
  if (worktree === "") return basename(root);
  const name = basename(commonDir);
  return name.startsWith(".") ? basename(dirname(commonDir)) : name.replace(/\.git$/, "");
}

/** When each field was last set or cleared. */
export function profileTimes({ store }: ProjectStore): Map<string, number> {
  const rows = store.all<{ field: string; at: number }>("SELECT field, at FROM profile");
  return new Map(rows.map(({ field, at }) => [field, at]));
}

/** Returns the profile. What the user set is stored apart from what a scan found, and takes precedence over it. */
export function readProfile({ store, location }: ProjectStore): Profile {
  store.use(projectStateSchema);
  const rows = store.all<{ field: string; value: string }>("SELECT field, value FROM profile");
  const own: Partial<Profile> = Object.fromEntries(
    rows.map(({ field, value }) => [field, JSON.parse(value)]),
  );
  const { stage = null, blockers = [], stack = null } = own;
  const name = own.name ?? stack?.name ?? folderName(location);
  return { name, description: own.description ?? stack?.description ?? null, stage, blockers, stack };
}

/** Sets the given fields. An empty text clears the user's value. */
export function updateProfile({ store }: ProjectStore, change: Partial<Profile>): void {
  const redacted = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? redact(value) : value;
  store.use(projectStateSchema);
  store.transaction(() => {
    for (const [field, value] of Object.entries(change)) {
      if (value === undefined) continue;
      const json = JSON.stringify(value || null, redacted);
      store.run("INSERT OR REPLACE INTO profile VALUES (?, ?, ?)", field, Date.now(), json);
    }
  });
}

/** The profile's non-empty fields, as pairs of a label and a value. */
export function profileLines({ name, description, stage, blockers, stack }: Profile): [string, string][] {
  const lines: [string, string | null | undefined][] = [
    ["Name", name],
    ["Description", description],
    ["Stage", stage],
    ...blockers.map((blocker): [string, string] => ["Blocked by", blocker]),
    ["Languages", stack?.languages.join(", ")],
    ["Frameworks", stack?.frameworks.join(", ")],
    ["Build tools", stack?.buildTools.join(", ")],
    ["CI", stack?.ci.join(", ")],
    ["Infrastructure", stack?.infrastructure.join(", ")],
    ["Commands", stack?.commands.join(", ")],
  ];
  return lines.flatMap(([label, value]): [string, string][] => (value ? [[label, oneLine(value)]] : []));
}
