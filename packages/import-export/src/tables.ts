import type { ExchangeTable } from "@lorepin/core-store";

export const tables: ExchangeTable[] = [{ name: "imported", key: ["id"] }];
