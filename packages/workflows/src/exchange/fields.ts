// The fields that users edit. Hooks load this. The migration is made from these lists, so a new field needs a new one.
import type { Schema } from "@lorepin/core-store";
import { type Field, type VersionedTable, versioned } from "@lorepin/core-store/exchange";

export const TODOS: VersionedTable = {
  name: "todos",
  key: ["id"],
  fields: [
    { name: "text" },
    { name: "status", paths: ["status", "claimed_by", "finished_at"] },
    { name: "priority" },
    { name: "branch" },
    { name: "tags", appends: "list" },
    { name: "source" },
  ],
  isUnedited: "row.updated_at = row.created_at",
};

export const BRANCH_TEXTS: VersionedTable = {
  name: "branch_texts",
  key: ["branch", "kind"],
  fields: [
    { name: "focus", paths: ["text"], only: ["kind", "focus"] },
    { name: "notes", paths: ["text"], only: ["kind", "notes"], appends: "text" },
  ],
  hasNaturalKey: true,
};

const ofProfile = (name: string): Field => ({ name, paths: ["value"], only: ["field", name] });

/** The stack is left out: a scan finds it, and the later scan wins. */
export const PROFILE: VersionedTable = {
  name: "profile",
  key: ["field"],
  fields: [...["name", "description", "stage"].map(ofProfile), { ...ofProfile("blockers"), appends: "list" }],
  hasNaturalKey: true,
};

const OWN: Field["only"] = ["scope", "*"];
const ofNote = (name: string): Field => ({ name, paths: [`data.${name}`], only: OWN });

export const NOTES: VersionedTable = {
  name: "notes",
  key: ["id", "scope"],
  fields: [
    ...["text", "why", "answer", "kind", "anchors"].map(ofNote),
    ...["tags", "alternatives", "replaces"].map((name): Field => ({ ...ofNote(name), appends: "list" })),
    { name: "pinned", paths: ["is_pinned", "data.isPinned"], only: OWN },
    { name: "retired", paths: ["is_retired"], only: OWN },
  ],
  // A new note reads the clock twice.
  isUnedited:
    "NOT row.is_retired AND row.updated_at - unixepoch(row.data ->> 'createdAt', 'subsec') * 1000 < 10",
};

export const DISPATCHES: VersionedTable = {
  name: "dispatches",
  key: ["id"],
  fields: [{ name: "status", paths: ["status", "abandoned"] }, { name: "priority" }, { name: "branch" }],
  isUnedited: "row.updated_at = row.created_at",
};

export const PROTOCOLS: VersionedTable = {
  name: "protocols",
  key: ["id"],
  fields: [{ name: "deprecation", paths: ["deprecated_at", "superseded_by"] }],
};

export const fieldsSchema: Schema = {
  owner: "fields",
  migrations: [
    () => `${[TODOS, BRANCH_TEXTS, PROFILE, NOTES, DISPATCHES, PROTOCOLS].map(versioned).join("\n")}
     CREATE TRIGGER forgotten_conflicts AFTER INSERT ON forgotten BEGIN
       DELETE FROM events WHERE type = 'conflict' AND source = 'lorepin' AND data ->> 'subject' = new.key;
     END;`,
  ],
};
