// The runtime's `SandboxManager` is a singleton, starts proxies that "no network" has no use for, and keeps some shared
// folders writable. So this calls the two functions beneath it, and the runtime's version is pinned.

import { join } from "node:path";
import { wrapCommandWithSandboxLinux } from "@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js";
import { wrapCommandWithSandboxMacOS } from "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js";
import { isWithin } from "@lorepin/core-store/internal";
import { seccompFile } from "../assets.ts";
import { entriesIn } from "./paths.ts";
import type { SandboxPolicy } from "./policy.ts";

/**
 * Seatbelt obeys the last rule that matches, and the runtime denies a hidden folder again, last, if it is inside a readable
 * one. That would close whatever is readable inside the hidden folder. So the outer folder is replaced by its other entries.
 */
function readableUnderSeatbelt({ hidden, readable, writable }: SandboxPolicy): string[] {
  // Unlike a mount, a rule that allows writing does not allow reading.
  const open = [...readable, ...writable];
  const isBelow = (folder: string, path: string): boolean => folder !== path && isWithin(folder, path);
  const enclosing = hidden.filter((folder) => open.some((path) => isBelow(folder, path)));
  const expand = (path: string): string[] =>
    enclosing.some((it) => isBelow(path, it))
      ? entriesIn(path)
          .map(({ name }) => join(path, name))
          .filter((entry) => !hidden.includes(entry))
          .flatMap(expand)
      : [path];
  return open.flatMap(expand);
}

/** Returns a shell command that runs `command` under the policy. */
export async function confine(
  command: string,
  policy: SandboxPolicy,
  platform = process.platform,
): Promise<string> {
  const common = (readable: string[]) => ({
    command,
    needsNetworkRestriction: true,
    setEnvVars: policy.env,
    readConfig: { denyOnly: [], literalDenyOnly: policy.hidden, literalAllowWithinDeny: readable },
    writeConfig: {
      allowOnly: ["/dev/null", "/dev/stdout", "/dev/stderr"],
      literalAllowOnly: policy.writable,
      denyWithinAllow: [],
      literalDenyWithinAllow: policy.readOnly,
    },
  });
  if (platform === "darwin") return wrapCommandWithSandboxMacOS(common(readableUnderSeatbelt(policy)));
  return wrapCommandWithSandboxLinux({
    ...common([...policy.readable, seccompFile()]),
    seccompConfig: { applyPath: seccompFile() },
    // It would search this process's own folder, which is not writable anyway, for files to protect.
    ripgrepConfig: { command: "true" },
  });
}
