import { chmodSync, cpSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { CLI, ClaudeSession, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  automated,
  automation,
  CONFIG,
  command,
  eventually,
  linesOf,
  onEvent,
  outcomesOf,
  pass,
  runsOf,
  startDaemon,
  statusOf,
} from "./automation-helpers.ts";
import { json, project } from "./helpers.ts";

const NOTE = [automation("note", onEvent("deploy"))];

function query(file: string, sql: string) {
  using db = new DatabaseSync(file, { timeout: 10_000 });
  return db.prepare(sql).all().flatMap(Object.values);
}

/** A copy of the package, as another install would be. */
function install(box: Sandbox, folder: string) {
  for (const part of ["bin", "dist"])
    cpSync(join(dirname(CLI), "..", part), box.at(`${folder}/${part}`).path, { recursive: true });
  return { cli: box.at(`${folder}/bin/lorepin.cjs`).path, bundle: box.at(`${folder}/dist/daemon.cjs`).path };
}

test("there is one daemon at a time, and it ends cleanly", async () => {
  using box = new Sandbox();
  project(box);
  expect(json(box, "daemon", "status")).toMatchObject({ running: false, installed: false });
  const daemon = await startDaemon(box);
  expect(await box.start("daemon", "run")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`already, as process ${daemon.child.pid}`),
  });
  expect(box.lorepin("daemon")).toMatch(/^Running as process \d+, version .*, for 1 project\./);
  daemon.child.kill();
  expect([await daemon.ended, json(box, "daemon", "status").running]).toEqual([[0, null], false]);
});

test.each(["SIGKILL", "SIGTERM"])(
  "a run that %s cuts off is shown as such, ends with the daemon, and is not repeated",
  async (signal) => {
    using box = new Sandbox();
    const nap = `sleep 7${process.pid}`;
    const repo = automated(box, [
      automation(
        "slow",
        onEvent("deploy"),
        command(`echo "$LOREPIN_EVENT_MESSAGE" >> ../ran; test -f ../quick || ${nap}`),
      ),
    ]);
    for (const name of ["first", "second"]) repo.lorepin("log", "deploy", name);
    const { child, ended } = await startDaemon(box);
    await eventually(() => repo.run("ps", ["-eo", "args"]).stdout).toContain(`\n${nap}`);
    child.kill(signal);
    await ended;
    await eventually(() => repo.run("ps", ["-eo", "args"]).stdout).not.toContain(nap);
    expect(statusOf(repo)).toContain("slow: interrupted just now");
    box.write("quick", "");
    await pass(box);
    expect([outcomesOf(repo, "slow"), linesOf(box, "ran")]).toEqual([
      ["interrupted", "ok"],
      ["first", "second"],
    ]);
  },
);

test("a config's mistake is told with its line, the last good one stays, and a fixed one is picked up", async () => {
  using box = new Sandbox();
  const repo = automated(box, NOTE);
  const good = repo.read(CONFIG);
  await using daemon = await startDaemon(box);
  const fires = async (count: number) => {
    repo.lorepin("log", "deploy", "Go");
    await eventually(() => outcomesOf(repo, "note")).toEqual(Array(count).fill("ok"));
  };
  const faults = () => Object.values(json(box, "daemon", "status").faults).join();
  await fires(1);
  repo.write(CONFIG, good.replace('"trigger"', '"triger"'));
  const said = "config.json has a wrong automations.note.triger at line 5. Did you mean trigger?";
  await eventually(faults).toContain(`${said} The last good config stays in force.`);
  for (const text of [
    statusOf(repo),
    repo.cli("automation", "list").stderr,
    repo.cli("trust", "--yes").stderr,
  ])
    expect(text).toContain("triger at line 5.");
  await fires(2);
  repo.write(CONFIG, good);
  await eventually(faults).toBe("");

  // A change waits for the user's trust, and then counts from that moment.
  repo.write(CONFIG, good.replace("did_note", "changed"));
  await eventually(faults).toContain("withdrawn");
  repo.lorepin("log", "deploy", "While untrusted");
  repo.lorepin("trust", "--yes");
  await fires(3);
  expect(runsOf(repo, "note").at(-1).output).toBe("Logged changed: note: Go");
  await eventually(() => daemon.said().match(/triger/g)).toHaveLength(1);
});

test("a project whose git hangs holds up neither the others nor the daemon's end", async () => {
  using box = new Sandbox();
  const [stuck, sound] = ["a-stuck", "b-sound"].map((path) => automated(box, NOTE, { path }));
  stuck.commit("Unseen");
  stuck.git("config", "include.path", "never-written");
  stuck.run("mkfifo", [".git/never-written"]);
  sound.lorepin("log", "deploy", "Go");
  const daemon = await startDaemon(box);
  await eventually(() => outcomesOf(sound, "note")).toEqual(["ok"]);
  await daemon[Symbol.asyncDispose]();
  // Had it waited for that git, it would have told of its failure.
  expect([await daemon.ended, daemon.said().includes("a-stuck")]).toEqual([[0, null], false]);
});

test("it follows git, keeps an index fresh and the registry true, unasked", async () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.lorepin("index");
  const data = repo.at(".git/lorepin").path;
  const index = join(
    data,
    readdirSync(data).find((name) => /^index-\d+\.db$/.test(name)),
  );
  const registry = box.home.at(".local/share/lorepin/user.db").path;
  query(registry, "UPDATE projects SET name = 'stale'");
  repo.commit("Add the tax", { "src/tax.js": "export const tax = 1;\n" });
  await using _ = await startDaemon(box);
  await eventually(() => query(index, "SELECT path FROM files")).toContain("src/tax.js");
  repo.commit("Later");
  await eventually(() => query(join(data, "store.db"), "SELECT message FROM events").join()).toMatch(
    /Add the tax.*Later/,
  );
  expect(query(registry, "SELECT name FROM projects")).toEqual(["shop"]);
});

test("a newer daemon replaces an older one, and one that is upgraded in place starts anew", async () => {
  using box = new Sandbox();
  const [older, newer] = [install(box, "older"), install(box, "newer")];
  utimesSync(older.bundle, 1000, 1000);
  await using first = await startDaemon(box, older.cli);
  expect(box.lorepin("daemon", "status")).toContain("It is older than this Lorepin");
  await using second = await startDaemon(box, newer.cli);
  expect(await first.ended).toEqual([0, null]);
  expect(box.run(process.execPath, [older.cli, "daemon", "run"]).stderr).toContain("running already");
  const main = "newer/dist/lorepin.cjs";
  box.write(main, box.read(main).replace(/version:"[\d.]+",description/, 'version:"99.0.0",description'));
  utimesSync(newer.bundle, new Date(), new Date());
  await eventually(() => json(box, "daemon", "status")).toMatchObject({
    version: "99.0.0",
    pid: second.child.pid,
  });
});

test("two versions that take turns share the memory, and leave no process", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const [older, newer] = [install(box, "older"), install(box, "newer")];
  const main = "newer/dist/lorepin.cjs";
  box.write(main, box.read(main).replace(/version:"[\d.]+",description/, 'version:"99.0.0",description'));
  expect(box.run(process.execPath, [newer.cli, "--version"]).stdout).toBe("99.0.0\n");
  for (const [turn, { cli }] of [older, newer, older, newer].entries()) {
    const run = (args: string[], input = "") => repo.run(process.execPath, [cli, ...args], { input });
    const session = new ClaudeSession(repo);
    const brief = run(["hook", "claude-code"], session.payload("SessionStart")).stdout;
    if (turn > 0) expect(brief).toContain(`Do step ${turn - 1}`);
    session.user(`Do step ${turn} of the rounding.`).write("src/cart.js", `// ${turn}\n`);
    expect([run(["mcp"]).status, run(["hook", "claude-code"], session.payload("SessionEnd")).status]).toEqual(
      [0, 0],
    );
  }
  expect(box.run("ps", ["-eo", "args"]).stdout).not.toContain(box.path);
});

test("the unit files are valid for awkward paths, hold no secret, and are installed and removed exactly", () => {
  using box = new Sandbox({ homeName: `it's "100%" $HOME & <more>` });
  const { cli } = install(box, `it's "100%" $HOME & <more>/lorepin`);
  // No service manager runs for this user, so these two only note how they are called.
  for (const name of ["systemctl", "launchctl"])
    chmodSync(box.write(`bin/${name}`, `#!/bin/sh\necho "$1 $2" >> ${box.path}/calls\n`), 0o755);
  const own = box.with({
    PATH: `${box.path}/bin:${box.home.path}:${box.env.PATH}`,
    ANTHROPIC_API_KEY: "hush-hush",
  });
  const daemon = (...args: string[]) =>
    JSON.parse(own.run(process.execPath, [cli, "daemon", ...args, "--json"]).stdout);
  const words = [process.execPath, cli, "daemon", "run", "--quiet"];
  expect(existsSync(daemon("install", "--dry-run").file)).toBe(false);

  const unit = daemon("install", "--manager", "systemd");
  cpSync(unit.file, box.at("lorepin.service").path);
  const verify = (env = {}) =>
    box.run("systemd-analyze", ["verify", "--man=no", box.at("lorepin.service").path], { env });
  expect(verify()).toMatchObject({ status: 0, stderr: "" });
  // As systemd has read it, in its own quoting; it halves the dollars when it starts the command.
  expect(verify({ SYSTEMD_LOG_LEVEL: "debug" }).stdout).toContain(
    String.raw`/it's \"100%\" \$\$HOME & <more>/lorepin/bin/lorepin.cjs" daemon run --quiet`,
  );

  const plist = daemon("install", "--manager", "launchd");
  const parse = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  expect(JSON.parse(box.run("python3", ["-c", parse, plist.file]).stdout)).toMatchObject({
    ProgramArguments: words,
    EnvironmentVariables: { PATH: own.env.PATH },
    KeepAlive: { SuccessfulExit: false },
  });
  expect(unit.text + plist.text).not.toContain("hush-hush");
  for (const manager of ["systemd", "launchd"]) daemon("uninstall", "--manager", manager);
  expect([unit.file, plist.file].filter(existsSync)).toEqual([]);
  expect(linesOf(box, "calls").map((it) => it.replace(/^--user | gui.*/, ""))).toEqual([
    "daemon-reload",
    "enable",
    "restart",
    "bootout",
    "bootstrap",
    "disable",
    "bootout",
  ]);

  box.write("bin/systemctl", "#!/bin/sh\necho No bus >&2; exit 1\n");
  expect([own.cli("daemon", "install").stderr, existsSync(unit.file)]).toEqual([
    expect.stringMatching(/No bus.*from cron/),
    false,
  ]);
  box.home.write(".config/systemd/user/lorepin.service", "[Service]\n");
  expect(own.cli("daemon", "uninstall").stderr).toContain("was not written by Lorepin");
});

test("a single pass does what follows from a run even if git is slow, and ends though a schedule is due again", async () => {
  using box = new Sandbox();
  const repo = automated(box, [
    automation(
      "build",
      { type: "schedule", cron: "* * * * * *" },
      command(`sleep 3; node ${CLI} log deploy Built`),
    ),
    ...NOTE,
  ]);
  repo.commit("Unseen");
  chmodSync(
    box.write("bin/git", `#!/bin/sh\nsleep 0.6\nexec ${repo.run("which", ["git"]).stdout.trim()} "$@"\n`),
    0o755,
  );
  expect((await pass(box.with({ PATH: `${box.path}/bin:${box.env.PATH}` }))).stdout).toContain("Runs: 2 ok.");
});
