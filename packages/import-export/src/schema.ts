import type { Schema } from "@lorepin/core-store";

/** Digests of what was imported under no id of its own, so that it does not come again once the user has changed it. */
export const importSchema: Schema = {
  owner: "import",
  migrations: ["CREATE TABLE imported (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"],
};
