import { CLI, ClaudeSession, type Folder, type Sandbox } from "@lorepin/testkit";
import { expect } from "vitest";

export const HOUR = 3_600_000;

/** The folder as processes see it whose clock is that many hours ahead. */
export function ahead(box: Sandbox, repo: Folder, hours: number) {
  const shim = `const Real = Date, now = () => Real.now() + ${hours * HOUR};
    globalThis.Date = class extends Real {
      constructor(...args) { super(...(args.length ? args : [now()])); }
      static now() { return now(); }
    };`;
  const folder = repo.with({ NODE_OPTIONS: `--require ${box.write(`clock${hours}.cjs`, shim)}` });
  const run = (...args: string[]) => {
    const { status, stdout, stderr } = folder.run(process.execPath, [CLI, ...args]);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const git = () =>
    folder.with({ GIT_COMMITTER_DATE: `${Math.floor((Date.now() + hours * HOUR) / 1000)} +0000` });
  return { folder, run, git, session: () => new ClaudeSession(folder, { daysAgo: -hours / 24 }) };
}
