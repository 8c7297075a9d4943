/** The Worker's settings from wrangler.jsonc. Numbers arrive as strings when set in Cloudflare's dashboard. */
export interface Bindings {
  DB: D1Database;
  MIN_INSTALLATIONS: number | string;
  MIN_RUNS: number | string;
  MAX_PER_DAY: number | string;
  MAX_PER_INSTALLATION_AND_DAY: number | string;
}
