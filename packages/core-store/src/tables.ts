import { type ExchangeTable, type TableRow, VERSIONS } from "./exchange/table.ts";
import { TOMBSTONES } from "./forget/erase.ts";
import type { Store } from "./store/store.ts";

/** Numbers imported events below all others, so that no automation takes them for new ones. */
function importedPositions(store: Store, count: number): () => TableRow {
  let seq =
    (store.get<{ seq: number }>("SELECT min(0, ifnull(min(seq), 0)) AS seq FROM events")?.seq ?? 0) - count;
  return () => ({ seq: seq++ });
}

export const tables: ExchangeTable[] = [
  VERSIONS,
  TOMBSTONES,
  {
    name: "events",
    label: "Events",
    key: ["id"],
    latest: "changes",
    local: ["seq"],
    json: ["data"],
    arriving: importedPositions,
  },
  // A pause that reached another machine later would hide the work that was done there meanwhile.
  {
    name: "pauses",
    key: ["started_at"],
    latest: "changes",
    optional: ["reason"],
    remote: { isLeftOut: true },
  },
  { name: "paused_times", key: ["at"], remote: { isLeftOut: true } },
  { name: "corrected_times", key: ["stamp"] },
];
