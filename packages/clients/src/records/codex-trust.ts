// Codex runs a hook only if its config has that hook's hash, under its file, event and place.
import type { Setting } from "../client.ts";
import { type Fields, fields } from "../fields.ts";

const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : []);

/** Of JSON with its keys in order, and its defaults filled in. */
function hashOf({ command, timeout, type }: Fields): string {
  const identity = { event_name: "session_start", hooks: [{ async: false, command, timeout, type }] };
  return `sha256:${process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(identity))}`;
}

/** Whether the hook for a conversation's start, as `written` in `file`, will run. */
export function isTrusted(
  { isOurs }: Setting,
  { config, written, file }: { config: Fields; written: Fields; file: string },
): boolean {
  const states = fields(fields(config.hooks).state);
  return listOf(fields(written.hooks).SessionStart).some((group, groupAt) =>
    listOf(group.hooks).some((hook, at) => {
      const { trusted_hash, enabled } = fields(states[`${file}:session_start:${groupAt}:${at}`]);
      return isOurs(hook) && enabled !== false && trusted_hash === hashOf(hook);
    }),
  );
}
