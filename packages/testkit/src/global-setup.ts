import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A second line of defence: code that forgets the sandbox's environment still misses the real home folder. */
export default function setup(): () => void {
  const home = mkdtempSync(join(tmpdir(), "lorepin-home-"));
  Object.assign(process.env, { HOME: home, USERPROFILE: home, TZ: "UTC" });
  for (const name of [
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "APPDATA",
    "LOCALAPPDATA",
  ])
    delete process.env[name];
  return () => rmSync(home, { recursive: true, force: true });
}
