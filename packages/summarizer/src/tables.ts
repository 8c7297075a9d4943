import type { ExchangeTable } from "@lorepin/core-store";

export const tables: ExchangeTable[] = [
  { name: "summaries", label: "Summaries of files", key: ["hash"], latest: "changes", json: ["points"] },
  { name: "served_outlines", key: ["at", "reader", "path", "characters"], repeats: true },
];
