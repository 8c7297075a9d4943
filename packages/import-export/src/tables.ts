import type { Table } from "@lorepin/core-store";

export const tables: Table[] = [{ name: "imported", key: ["id"] }];
