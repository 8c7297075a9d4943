// Codex runs a hook only if its config has that hook's hash, under its file, event and place.
import { asList, asObject, type JsonObject } from "../json.ts";
import type { ClientSetting } from "../settings/setting.ts";

/** Codex hashes a hook as JSON, with sorted keys and with its defaults filled in. */
function hashOf({ command, timeout, type }: JsonObject): string {
  const identity = { event_name: "session_start", hooks: [{ async: false, command, timeout, type }] };
  return `sha256:${process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(identity))}`;
}

/** Whether the hook for a conversation's start, as `written` in `file`, will run. */
export function isHookTrusted(
  { isOurs }: ClientSetting,
  { config, written, file }: { config: JsonObject; written: JsonObject; file: string },
): boolean {
  const states = asObject(asObject(config.hooks).state);
  return asList(asObject(written.hooks).SessionStart).some((group, groupAt) =>
    asList(group.hooks).some((hook, at) => {
      const { trusted_hash, enabled } = asObject(states[`${file}:session_start:${groupAt}:${at}`]);
      return isOurs(hook) && enabled !== false && trusted_hash === hashOf(hook);
    }),
  );
}
