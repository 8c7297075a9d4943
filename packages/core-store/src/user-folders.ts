import { homedir } from "node:os";
import { join } from "node:path";

export type Env = Readonly<Record<string, string | undefined>>;

/** Folders come from the given environment, so that a caller can keep Lorepin out of the real home. */
export function homeFolder(env: Env): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}

export function userConfigFolder(env: Env): string {
  const usual = process.platform === "win32" ? env.APPDATA : undefined;
  return join(env.XDG_CONFIG_HOME || usual || join(homeFolder(env), ".config"), "lorepin");
}

export function userDataFolder(env: Env): string {
  const home = homeFolder(env);
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    win32: env.LOCALAPPDATA,
    darwin: join(home, "Library", "Application Support"),
  };
  return join(env.XDG_DATA_HOME || usual[process.platform] || join(home, ".local", "share"), "lorepin");
}
