import type { ExchangeTable } from "@lorepin/core-store";

export const tables: ExchangeTable[] = [
  {
    name: "automation_runs",
    key: ["action", "ended_at", "automation"],
    repeats: true,
    local: ["id"],
    json: ["event"],
    where: "ended_at NOTNULL",
  },
];
