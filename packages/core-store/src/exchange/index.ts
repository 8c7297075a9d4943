export { readExport, writeExport } from "./file.ts";
export { type Counts, mergeStores } from "./merge.ts";
export { insertRow, type Row, type Table } from "./table.ts";
