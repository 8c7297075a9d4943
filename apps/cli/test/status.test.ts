import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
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
  expect(box.lorepin()).toMatch(/Usage: .*todo +Keep a list.*Run `lorepin init`/s);
  const line = (folder: Folder, input: string) =>
    folder.run(process.execPath, [CLI, "statusline"], { input });
  expect(line(box.home, '{"context_window":{"used_percentage":41.6}}')).toMatchObject({
    status: 0,
    stdout: "home · 42% of context\n",
  });
  const repo = project(box, "log");
  expect(box.lorepin("-C", "log")).toContain("Focus");
  expect(repo.lorepin("--full")).toContain("Folder: ");
  expect(json(repo).branch).toBe("main");
  expect(line(repo, "garbage")).toMatchObject({
    status: 0,
    stdout: "log · main · its input was no JSON object\n",
  });
  repo.write(".git/lorepin/store.db", "broken".repeat(1000));
  expect(line(repo, "")).toMatchObject({ status: 0, stdout: expect.stringContaining("Lorepin: The store") });
});
