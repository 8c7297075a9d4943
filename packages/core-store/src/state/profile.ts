import { basename } from "node:path";
import type { Project } from "../project.ts";
import { redact } from "../redact.ts";
import { oneLine } from "../text.ts";

/** What a scan of the project's files found. */
export interface Stack {
  name: string | null;
  description: string | null;
  languages: string[];
  frameworks: string[];
  buildTools: string[];
  ci: string[];
  infrastructure: string[];
  /** Such as "npm test". */
  commands: string[];
}

export interface Profile {
  name: string;
  description: string | null;
  stage: string | null;
  blockers: string[];
  stack: Stack | null;
}

type Place = Pick<Project, "store" | "location">;

/** What the user set is kept apart from what a scan found and wins over it, so scanning again loses nothing. */
export function readProfile({ store, location }: Place): Profile {
  const rows = store.all<{ field: string; value: string }>("SELECT field, value FROM profile");
  const own: Partial<Profile> = Object.fromEntries(
    rows.map(({ field, value }) => [field, JSON.parse(value)]),
  );
  const { stage = null, blockers = [], stack = null } = own;
  const name = own.name ?? stack?.name ?? basename(location.root);
  return { name, description: own.description ?? stack?.description ?? null, stage, blockers, stack };
}

/** Sets the fields that are given. An empty text takes the user's value away again. */
export function updateProfile({ store }: Place, change: Partial<Profile>): void {
  const redacted = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? redact(value) : value;
  store.transaction(() => {
    for (const [field, value] of Object.entries(change)) {
      if (value === undefined) continue;
      if (!value) store.run("DELETE FROM profile WHERE field = ?", field);
      else
        store.run(
          "INSERT OR REPLACE INTO profile VALUES (?, ?, ?)",
          field,
          Date.now(),
          JSON.stringify(value, redacted),
        );
    }
  });
}

/** Labels and values, without those that are empty. */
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
