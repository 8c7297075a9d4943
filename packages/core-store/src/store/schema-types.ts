// How a package declares its tables.

/** Where a schema's tables hold times, which are corrected when a clock has run ahead. */
export interface StoredTimes {
  /** Queries for one recent time each. They run whenever a project is opened, so none may scan a large table. */
  probes: string[];
  /** A query for the latest time that another machine's clock has shown. Times up to it are not corrected. */
  othersNow?: string;
  /** By table, the columns that say when something happened, as a number or within JSON. */
  columns?: Record<string, string[]>;
  /** By table, the columns that must keep their value. Their readers use `correctedTime`. */
  fixed?: Record<string, string[]>;
  /** Statements to run before a correction, such as to move a deadline. They get the time now as ?1. */
  before?: string[];
}

/** The tables that one package owns. Migrations are only ever appended: their count is the version. */
export interface Schema {
  owner: string;
  /** SQL, or a function that returns it, so that a hook does not spend time on building what it will not run. */
  migrations: readonly (string | (() => string))[];
  /** The schemas whose tables its migrations refer to. */
  needs?: Schema[];
  times?: StoredTimes;
}
