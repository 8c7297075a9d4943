import {
  type Context,
  loadSettings,
  type Project,
  plainStyle,
  refusal,
  unattendedUi,
} from "@lorepin/core-store";
import { plural } from "@lorepin/core-store/internal";
import { obsidianSettings, syncVault } from "@lorepin/notes/internal";

/** Returns a description of what it wrote. */
export async function syncObsidian(project: Project): Promise<string> {
  const { location, env, features } = project;
  const warnings: string[] = [];
  const warn = (text: string): unknown => warnings.push(text);
  const context: Context = {
    cwd: location.root,
    env,
    features,
    ui: unattendedUi,
    style: plainStyle,
    project: () => project,
    warn,
  };
  const settings = await loadSettings(obsidianSettings, undefined, env);
  if (!settings.vault)
    throw refusal("No vault is named.", "Run `lorepin config set obsidian.vault <folder>`.");
  const { file, written } = await syncVault(context, settings);
  return [`Wrote ${plural(written, "page")} in ${file}.`, ...warnings].join("\n");
}
