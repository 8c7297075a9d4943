import { spawnSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { CLI, ClaudeSession, type Folder, GOAL, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project, work } from "./helpers.ts";

/** Chinese characters and this emoji take two columns. */
const columns = (line: string) => [...line].length + (line.match(/[\p{Script=Han}🎉]/gu)?.length ?? 0);

/** Runs the CLI on a real terminal of that width. */
function onTerminal(folder: Folder, width: number, env: Record<string, string> = {}) {
  const command = `stty cols ${width}; "${process.execPath}" "${CLI}"`;
  const args =
    process.platform === "darwin" ? ["-q", "/dev/null", "sh", "-c", command] : ["-qec", command, "/dev/null"];
  const { stdout, status } = folder.run("script", args, { env: { TERM: "xterm-256color", ...env } });
  expect(status).toBe(0);
  return stdout.replaceAll("\r", "");
}

test("the status has the recap, focus, todos, branches, tree, last runs and other sessions", () => {
  using box = new Sandbox();
  const repo = project(box);
  withRemote(box, repo);
  repo.git("branch", "old");
  repo.commit("Ahead");
  repo.git("switch", "-c", "fix", "old");
  repo.commit("Aside");
  work(repo)
    .bash("npm run build")
    .bash("npm test", "FAIL cart.test.js", 1)
    .reply("One test still fails.")
    .end();
  const [own, other] = [new ClaudeSession(repo), new ClaudeSession(repo)];
  for (const session of [own, other]) session.start();
  other.user("What is our refund policy, in short?");
  repo.lorepin("focus", "Rounding");
  repo.lorepin("todo", "add", "Round tax", "-p", "high");
  repo.lorepin("log", "deploy", "v2 to staging");

  const text = repo.with({ CLAUDE_CODE_SESSION_ID: own.id }).lorepin();
  for (const row of [
    /^shop +fix$/,
    /^Focus +Rounding$/,
    new RegExp(`^ +Asked: ${GOAL}$`),
    /^ +Left failing: npm test$/,
    /^Todos +○ \w{8} +Round tax +high$/,
    /^Branches +\* fix +1 ahead, 1 behind main +just now$/,
    /^ +main +1 ahead of origin\/main +just now$/,
    /^ +old +1 behind main +just now$/,
    /^Changes +1 modified$/,
    /^Build +passed npm run build +just now$/,
    /^Test +failed npm test +just now$/,
    /^Push +Pushed \w{7} to origin\/main +just now$/,
    /^Deploy +v2 to staging +just now$/,
    /^Sessions +● Claude Code on fix +active just now$/,
  ])
    expect(text.split("\n")).toContainEqual(expect.stringMatching(row));
  expect(text.match(/●/g)).toHaveLength(1);
  expect(json(repo)).toMatchObject({
    branch: "fix",
    last: { test: { passed: false } },
    otherSessions: { length: 2 },
  });
  repo.lorepin("log", "Test", "All green by hand", "--data", "suite=a=b");
  expect(json(repo, "activity", "--type", "test")).toMatchObject([{ data: { suite: "a=b" } }]);
  expect(repo.lorepin("status")).toMatch(/Test +All green by hand/);
  expect(repo.lorepin("--full")).toMatch(
    /Folder: .*Hand-off .*FAIL cart.test.js.*Commits +\w{7} +Aside.*Activity +test: All green/s,
  );
});

test("a session whose client has died, or has long been silent, is not active", () => {
  using box = new Sandbox();
  const repo = project(box);
  const { pid: dead } = spawnSync(process.execPath, ["-e", "0"]);
  const [, alive] = [dead, process.pid].map((pid) => work(repo.with({ CLAUDE_PID: String(pid) })));
  new ClaudeSession(repo, { daysAgo: 0.1 }).user("An old question, never ended");
  expect(json(repo, "status").otherSessions.map(({ id }) => id)).toEqual([alive.id]);
});

test("long and wide text fits 80 columns or a narrower terminal, and colour is for terminals without NO_COLOR", () => {
  using box = new Sandbox();
  const repo = project(box);
  const [wide, long] = ["登录页面的测试🎉".repeat(20), "x".repeat(200)];
  repo.git("switch", "-c", `feature/${long}`);
  work(repo, { goal: `${wide} ${long}`, file: `src/${long}.js` })
    .bash(`npm test -- ${long}`, "FAIL", 1)
    .reply(wide);
  repo.commit(wide, { "a.js": `// TODO: ${wide}\n` });
  repo.write(`${long}.txt`, "");
  repo.lorepin("project", "--name", wide.slice(0, 90), "--stage", long, "--block", wide);
  for (const args of [["focus"], ["branch-notes"], ["log", "deploy"], ["todo", "add", "-p", "critical"]])
    repo.lorepin(...args, `${wide}\u001b[31m\n${long}`);
  const record = repo.lorepin("goodbye", wide);
  repo.lorepin("pause", long);

  const plain = [
    repo.lorepin("status"),
    repo.lorepin("status", "--full"),
    record,
    repo.lorepin("sessions"),
  ].join("\n");
  expect(Math.max(...plain.split("\n").map(columns))).toBe(80);
  expect(plain).not.toContain("\u001b");
  expect(onTerminal(repo, 120)).toContain("\u001b[1m");
  const narrow = onTerminal(repo, 50, { NO_COLOR: "1" });
  expect(narrow).not.toContain("\u001b[3");
  expect(Math.max(...narrow.slice(narrow.indexOf("─")).split("\n").map(columns))).toBe(50);
});

test("lorepin alone gives a newcomer the help, and the status line never fails", () => {
  using box = new Sandbox();
  expect(box.lorepin()).toMatch(/Usage: .*todo +List, add.*Run `lorepin init`/s);
  const line = (folder: Folder, input: string) =>
    folder.run(process.execPath, [CLI, "statusline"], { input });
  expect(line(box.home, '{"context_window":{"used_percentage":41.6}}')).toMatchObject({
    status: 0,
    stdout: "home · 42% of context\n",
  });
  const repo = project(box, "log");
  expect(box.lorepin("-C", "log")).toContain("Focus");
  expect(line(repo, "garbage")).toMatchObject({
    status: 0,
    stdout: "log · main · its input was no JSON object\n",
  });
  repo.write(".git/lorepin/store.db", "broken".repeat(1000));
  expect(line(repo, "")).toMatchObject({ status: 0, stdout: expect.stringContaining("Lorepin: The store") });
});

test("projects lists each known one, marks a missing one, and finds a moved one with --scan", () => {
  using box = new Sandbox();
  const [work, personal] = ["home/work/app", "home/personal/app"].map((path) => project(box, path));
  work.git("worktree", "add", "-b", "spike", box.home.at("spike").path);
  box.repo("home/plain");
  const listed = (...args: string[]) =>
    json(box, "projects", ...args).map(({ root, missing }) => [root, missing]);
  expect(listed()).toEqual([
    [personal.path, false],
    [work.path, false],
  ]);

  const moved = box.home.at("work/renamed").path;
  renameSync(personal.path, moved);
  expect(box.lorepin("projects")).toContain(`${personal.path} (missing)`);
  expect(listed("--scan")).toEqual([
    [work.path, false],
    [moved, false],
  ]);
  rmSync(moved, { recursive: true });
  expect([listed()[1], listed("--prune")]).toEqual([[moved, true], [[work.path, false]]]);
});

test("an agent's deploy is seen, and a dry run is not", () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).bash("npm run deploy", "Error: no such app", 1).bash("kubectl apply --dry-run=client -f k8s");
  expect(json(repo).last.deploy).toMatchObject({ text: "npm run deploy", passed: false });
});
