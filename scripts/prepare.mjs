// Builds the command line when npm installs this repository from its git URL. pnpm's own installs come here too.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const { npm_config_global, npm_config_prefix, npm_config_global_prefix, ...env } = process.env;

if (env.npm_config_user_agent?.startsWith("npm/") && !env.LOREPIN_SETUP) {
  const setup = fileURLToPath(new URL("setup.mjs", import.meta.url));
  // Without npm's global settings, which would send the workspace's packages into the prefix.
  execFileSync(process.execPath, [setup, "--cli-only"], { env, stdio: ["ignore", 2, 2] });
}
