// The lines that Lorepin writes for Windows and for teams, in the real PowerShell 7 and bash. Both are Linux's builds.
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { quoteWord } from "@lorepin/core-store/internal";
import { ClaudeSession, type Folder, GOAL, Sandbox, toldBy } from "@lorepin/testkit";
import { beforeAll, expect, test } from "vitest";
import { installFromConda } from "../src/clients.ts";

const VERSION = "7.6.6";
const prefix = join(import.meta.dirname, `../../../node_modules/.cache/powershell-${VERSION}`);
const PWSH = join(prefix, "powershell/pwsh");

beforeAll(() => {
  if (!existsSync(PWSH)) installFromConda(prefix, `powershell=${VERSION}`);
});

const SHELLS = {
  powershell: [PWSH, "-NoProfile", "-NonInteractive", "-Command"],
  bash: ["/bin/bash", "-c"],
};

function runIn(folder: Folder, [shell, ...args]: string[], line: string, input = "") {
  const env = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const { status, stdout, stderr } = folder.run(shell, [...args, line], { input, env });
  return { status, stdout, stderr };
}

const NAMES = ["O'Brien", "Program Files (x86)", "$HOME `x` & a;b", "O’Neil “Ed”", "@me, #1 {é} 100%"];

test.each(Object.entries(SHELLS))(
  "%s starts a program whose path needs quoting on Windows",
  (_name, shell) => {
    using box = new Sandbox();
    const programs = NAMES.map((name) => box.write(`${name}/show`, '#!/bin/sh\necho "$1"\n'));
    for (const program of programs) chmodSync(program, 0o755);
    const words = (program: string, at: number) => [program, `C:\\Users\\${NAMES[at]}\\a.cjs`];
    const lines = programs.map((it, at) =>
      words(it, at)
        .map((word) => quoteWord(word, "win32"))
        .join(" "),
    );
    expect(runIn(box, shell, lines.join("; "))).toEqual({
      status: 0,
      stdout: NAMES.map((name) => `C:/Users/${name}/a.cjs\n`).join(""),
      stderr: "",
    });
  },
);

test("a project's hook runs in either shell, however a client passes its input, and is silent without Lorepin", () => {
  using box = new Sandbox().bare();
  const repo = box.repo();
  repo.lorepin("init", "--no-install");
  repo.lorepin("install", "claude-code", "--project");
  new ClaudeSession(repo).user(GOAL).write("a.js", "1").end();
  const { command } = JSON.parse(repo.read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
  const payload = () => new ClaudeSession(repo).payload("SessionStart");
  const ways = [
    () => runIn(repo, SHELLS.bash, command, payload()),
    () => runIn(repo, SHELLS.bash, `${command} <<'END'\n${payload()}\nEND`),
    () => runIn(repo, SHELLS.powershell, `${command}; exit $LASTEXITCODE`, payload()),
    () => runIn(repo, SHELLS.powershell, `Get-Content -Raw '${box.write("input", payload())}' | ${command}`),
  ];
  for (const way of ways) expect(way()).toEqual({ status: 0, stdout: "", stderr: "" });
  box.withLorepin();
  for (const way of ways) expect(toldBy(way().stdout)).toContain(GOAL);
});

test.each(["copilot", "claude-code"])("%s's project hook does not depend on the state of git", (client) => {
  using box = new Sandbox().bare();
  const repo = box.repo();
  repo.lorepin("init", "--no-install");
  repo.lorepin("install", client, "--project");
  const command = JSON.parse(
    Object.values(repo.snapshot())
      .join()
      .match(/"git --git-dir.*exit 0"/)[0],
  );
  const [moved, damaged, below] = [box.folder("moved"), box.repo("damaged"), repo.at("src")];
  moved.write(".git", `gitdir: ${box.at("gone").path}\n`);
  damaged.write(".git/config", "[[[");
  const programs = { lorepin: 'echo "$* in $PWD$GIT_DIR"', "git-lorepin": "echo other" };
  for (const [name, text] of Object.entries(programs))
    chmodSync(below.write(`bin/${name}`, `#!/bin/sh\n${text}\n`), 0o755);

  for (const shell of Object.values(SHELLS)) {
    for (const folder of [moved, damaged])
      expect(runIn(folder, shell, command)).toEqual({ status: 0, stdout: "", stderr: "" });
    const { stdout } = runIn(below.with({ PATH: `bin:${box.env.PATH}` }), shell, command);
    expect(stdout).toBe(`hook ${client} in ${below.path}\n`);
  }
  // A line that Cursor may run has to end with git in sh.
  for (const shell of client === "copilot" ? Object.values(SHELLS) : [SHELLS.powershell])
    expect(runIn(repo.with({ PATH: box.folder("empty").path }), shell, command)).toMatchObject({ status: 0 });
});
