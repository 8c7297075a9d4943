import type { Schema } from "@lorepin/core-store";

/** Holds digests of imported items that have no id, so that they do not come back after the user changes them. */
export const importSchema: Schema = {
  owner: "import",
  migrations: ["CREATE TABLE imported (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"],
};
