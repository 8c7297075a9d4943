import type { Table } from "@lorepin/core-store";

export const tables: Table[] = [
  { name: "summaries", label: "Summaries of files", key: ["hash"], latest: "changes", json: ["points"] },
  { name: "served_outlines", key: ["at", "reader", "path", "characters"], repeats: true },
];
