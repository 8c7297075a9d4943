import type { Table } from "@lorepin/core-store";

export const tables: Table[] = [
  { name: "git_origins", key: ["branch"], latest: { column: "at" } },
  { name: "source_todos", key: ["branch"], latest: { column: "at" }, json: ["todos"] },
];
