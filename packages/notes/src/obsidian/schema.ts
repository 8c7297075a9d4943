import type { Schema } from "@lorepin/core-store";

/** The pages that were written, each with the digest of its text: one that has another is the user's. */
export const vaultSchema: Schema = {
  owner: "obsidian",
  migrations: [
    "CREATE TABLE vault_pages (file TEXT PRIMARY KEY, subject TEXT NOT NULL, digest TEXT NOT NULL) STRICT;",
  ],
};
