import {
  cpSync,
  existsSync,
  globSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { CLI, ClaudeSession, HOOK, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { project, work } from "./helpers.ts";

/** A project with some work, and a copy of the hook that has never run. */
function install(box: Sandbox) {
  const repo = project(box);
  work(repo).end();
  const root = box.folder("package").path;
  cpSync(dirname(HOOK), join(root, "dist"), {
    recursive: true,
    filter: (it) => !/\.(json|wasm|gz)$/.test(it),
  });
  const hook = [process.execPath, join(root, "dist", basename(HOOK)), "claude-code"];
  const start = (...wrapper: string[]) => {
    const [program, ...args] = [...wrapper, ...hook];
    const input = new ClaudeSession(repo).payload("SessionStart", { source: "startup" });
    const { stdout, stderr } = repo.run(program, args, { input });
    expect(stderr).toBe("");
    expect(existsSync(join(repo.path, ".git/lorepin/hook-faults.log"))).toBe(false);
    return stdout;
  };
  return { root, repo, start, caches: () => globSync(join(root, ".cache/*/*.bytecode")) };
}

test("a hook saves its bytecode once, and again when that is old, cut short or damaged", () => {
  using box = new Sandbox();
  const { start, caches } = install(box);
  start();
  const [cache] = caches();
  const savesAgain = () => {
    const before = statSync(cache).ino;
    expect(start()).toContain("src/cart.js");
    return statSync(cache).ino !== before;
  };
  expect(savesAgain()).toBe(false);
  utimesSync(cache, 0, 0);
  expect(savesAgain()).toBe(true);
  truncateSync(cache, 5000);
  expect(savesAgain()).toBe(true);
  writeFileSync(cache, readFileSync(cache).fill(0, 4096, 8192));
  expect(savesAgain()).toBe(true);
  expect(savesAgain()).toBe(false);
});

test("the first run of a subcommand adds to its command's bytecode, and an unknown word gets no file", () => {
  using box = new Sandbox();
  const { root, repo, caches } = install(box);
  cpSync(dirname(CLI), join(root, "bin"), { recursive: true });
  const saves = (...words: string[]) => {
    const stamps = () => String(caches().map((it) => statSync(it).ino));
    const before = stamps();
    repo.run(process.execPath, [join(root, "bin/lorepin.cjs"), ...words]);
    return stamps() !== before;
  };
  const runs = [
    ["todo"],
    ["todo", "list"],
    ["todo", "add", "One"],
    ["todo", "add", "Two"],
    ["todo"],
    ["stauts"],
  ];
  expect(runs.map((words) => saves(...words))).toEqual([true, false, true, false, false, true]);
  expect(
    caches()
      .map((it) => basename(it))
      .sort(),
  ).toEqual(["lorepin-other.bytecode", "lorepin-todo.bytecode"]);
});

test("the bytecode of another bundle of the same length is not run", () => {
  using box = new Sandbox();
  const { root, start } = install(box);
  expect(start()).toContain("A record from transcripts");
  const bundle = join(root, "dist/hook-in-project.cjs");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace("A record from", "A report from"));
  expect(start()).toContain("A report from transcripts");
});

test("a package in a read-only folder works with no cache or an old one, and logs no error", () => {
  using box = new Sandbox();
  const { root, start, caches } = install(box);
  const startReadOnly = () => start("bwrap", "--dev-bind", "/", "/", "--ro-bind", root, root);
  expect(startReadOnly()).toContain("src/cart.js");
  expect(caches()).toEqual([]);
  start();
  utimesSync(caches()[0], 0, 0);
  expect(startReadOnly()).toContain("src/cart.js");
});

test("a command succeeds although there is no room for its bytecode", () => {
  using box = new Sandbox();
  const { root, repo, caches } = install(box);
  cpSync(dirname(CLI), join(root, "bin"), { recursive: true });
  const command = [process.execPath, join(root, "bin/lorepin.cjs"), "--version"];
  const result = repo.run("sh", ["-c", 'ulimit -f 100 && exec "$@"', "sh", ...command]);
  expect(result).toMatchObject({ status: 0, stderr: "" });
  expect(caches()).toEqual([]);
});
