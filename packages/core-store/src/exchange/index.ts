export type { Conflict } from "./conflicts.ts";
export { readExport, writeExport } from "./file.ts";
export { type Counts, mergeStores } from "./merge.ts";
export { type FieldRules, insertRow, type Row, type Table, VERSIONS } from "./table.ts";
export { type Field, type VersionedTable, versioned } from "./versions.ts";
