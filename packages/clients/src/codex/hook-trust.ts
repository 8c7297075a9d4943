// Codex runs a hook only if its config has that hook's hash, under its file, event and place.
import { asList, asObject, type JsonObject } from "../json.ts";
import type { ClientSetting } from "../settings/setting.ts";

/** Codex hashes a hook as JSON, with sorted keys and with its defaults filled in. */
function hashOf(event: string, { matcher }: JsonObject, { command, timeout, type }: JsonObject): string {
  const identity = { event_name: event, hooks: [{ async: false, command, timeout, type }], matcher };
  return `sha256:${process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(identity))}`;
}

/** Whether a hook is `written` in `file`, and Codex skips it. */
export function isHookUntrusted(
  { isOurs, path: [, name = ""] }: ClientSetting,
  { config, written, file }: { config: JsonObject; written: JsonObject; file: string },
): boolean {
  const states = asObject(asObject(config.hooks).state);
  const event = name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  return asList(asObject(written.hooks)[name]).some((group, groupAt) =>
    asList(group.hooks).some((hook, at) => {
      const { trusted_hash, enabled } = asObject(states[`${file}:${event}:${groupAt}:${at}`]);
      return isOurs(hook) && (enabled === false || trusted_hash !== hashOf(event, group, hook));
    }),
  );
}
