// What an editor's extension can ask for: what the dashboard can, and the commands that only the user gives.
import type { Entry } from "../catalog.ts";
import { apiOperations } from "../dashboard/index.ts";
import * as load from "../load.ts";

const own = load.from(() => import("./operations.ts"));

export const editorOperations = (catalog: Record<string, Entry>): Record<string, load.Load> => ({
  ...apiOperations(catalog),
  overview: own("overview"),
  symbols: own("symbols"),
  // It connects no client, since an extension's own folder changes with each update.
  init: load.init,
  projects: load.projects,
  ...Object.fromEntries(["goodbye", "sync", "forget"].map((name) => [name, catalog[name]])),
});
