// The runtime's `SandboxManager` is one for a whole process, starts proxies that "no network" has no use for, and keeps
// some shared folders writable. So this calls the two functions beneath it, of a version that is pinned.
import { wrapCommandWithSandboxLinux } from "@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js";
import { wrapCommandWithSandboxMacOS } from "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js";
import { seccompFile } from "../assets.ts";
import type { Policy } from "./policy.ts";

/** Gives a shell command that runs `command` under the policy. */
export async function confine(
  command: string,
  { hidden, readable, writable, readOnly, env }: Policy,
): Promise<string> {
  const common = (helpers: string[]) => ({
    command,
    needsNetworkRestriction: true,
    setEnvVars: env,
    readConfig: { denyOnly: [], literalDenyOnly: hidden, literalAllowWithinDeny: [...readable, ...helpers] },
    writeConfig: {
      allowOnly: ["/dev/null", "/dev/stdout", "/dev/stderr"],
      literalAllowOnly: writable,
      denyWithinAllow: [],
      literalDenyWithinAllow: readOnly,
    },
  });
  if (process.platform === "darwin") return wrapCommandWithSandboxMacOS(common([]));
  return wrapCommandWithSandboxLinux({
    ...common([seccompFile()]),
    seccompConfig: { applyPath: seccompFile() },
    // It would search this process's own folder, which is not writable anyway, for files to protect.
    ripgrepConfig: { command: "true" },
  });
}
