/** As wrangler.jsonc sets them. Cloudflare's dashboard would set the numbers as text. */
export interface Bindings {
  DB: D1Database;
  MIN_INSTALLATIONS: number | string;
  MIN_RUNS: number | string;
  MAX_PER_DAY: number | string;
  MAX_PER_INSTALLATION_AND_DAY: number | string;
}
