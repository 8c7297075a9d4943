import { type Schema, tracked } from "@lorepin/core-store";

/** What is kept in the project's store and not in the index, since it cannot be worked out again. */
export const summarizerSchema: Schema = {
  owner: "summarizer",
  migrations: [
    `CREATE TABLE summaries (
       hash TEXT PRIMARY KEY,
       path TEXT NOT NULL,
       at INTEGER NOT NULL,
       author TEXT NOT NULL,
       text TEXT NOT NULL,
       points TEXT NOT NULL
     ) STRICT;
     CREATE INDEX summaries_by_path ON summaries (path, at);
     CREATE TABLE guarded_files (
       reader TEXT NOT NULL,
       path TEXT NOT NULL,
       at INTEGER NOT NULL,
       is_seen INTEGER NOT NULL,
       PRIMARY KEY (reader, path)
     ) STRICT;
     CREATE INDEX guarded_files_by_time ON guarded_files (at);
     CREATE TABLE served_outlines (
       at INTEGER NOT NULL,
       reader TEXT,
       path TEXT NOT NULL,
       characters INTEGER NOT NULL,
       source_characters INTEGER NOT NULL,
       was_read_whole INTEGER NOT NULL DEFAULT 0
     ) STRICT;
     CREATE INDEX served_outlines_by_time ON served_outlines (at);
     ${tracked("summaries", ["hash"])}`,
  ],
};
