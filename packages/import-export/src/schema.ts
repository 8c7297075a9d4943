import type { Schema } from "@lorepin/core-store";

/** Holds digests of imported items that have no id, so that they do not come back after the user changes them. */
export const importSchema: Schema = {
  owner: "import",
  migrations: ["CREATE TABLE imported (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"],
};

/**
 * `remote_state` has one row of JSON once the project uses a remote. `unsent` lists the keys of the rows that the remote
 * lacks. The triggers that fill it are made at the first sync, so that other projects do not pay for them.
 */
export const remoteSchema: Schema = {
  owner: "remote",
  times: { probes: [], othersNow: "SELECT max(value) FROM remote_state, json_each(data, '$.clocks')" },
  migrations: [
    `CREATE TABLE remote_state (id INTEGER PRIMARY KEY CHECK (id = 1), data TEXT NOT NULL) STRICT;
     CREATE TABLE unsent (
       name TEXT NOT NULL,
       key TEXT NOT NULL,
       is_edit INTEGER NOT NULL DEFAULT 0,
       is_sending INTEGER NOT NULL DEFAULT 0,
       UNIQUE (name, key)
     ) STRICT;`,
  ],
};
