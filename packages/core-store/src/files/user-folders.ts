import { join } from "node:path";

/** Environment variables, such as `process.env`. */
export type Env = Readonly<Record<string, string | undefined>>;

/** The user's home. It comes from `env`, so that a caller can keep Lorepin out of the real one. */
export function homeFolder(env: Env): string {
  const named = process.platform === "win32" ? env.USERPROFILE : env.HOME;
  // Hooks need `node:os` for nothing else, so it is loaded only here.
  return named || process.getBuiltinModule("node:os").homedir();
}

/** The folder of the user's own config. */
export function userConfigFolder(env: Env): string {
  const usual = process.platform === "win32" ? env.APPDATA : undefined;
  return join(env.XDG_CONFIG_HOME || usual || join(homeFolder(env), ".config"), "lorepin");
}

/** The folder of the user's store and of the snapshots. */
export function userDataFolder(env: Env): string {
  const home = homeFolder(env);
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    win32: env.LOCALAPPDATA,
    darwin: join(home, "Library", "Application Support"),
  };
  return join(env.XDG_DATA_HOME || usual[process.platform] || join(home, ".local", "share"), "lorepin");
}
