export type { DashboardApiOptions } from "./api.ts";
export { pageFolder } from "./assets.ts";
export { type Dashboard, serveDashboard } from "./server.ts";
