import type { ExchangeTable } from "@lorepin/core-store";

export const tables: ExchangeTable[] = [
  { name: "git_origins", key: ["branch"], latest: { column: "at" } },
  { name: "source_todos", key: ["branch"], latest: { column: "at" }, json: ["todos"] },
];
