import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, renameSync, rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";
import { json } from "./helpers.ts";

const indexOf = (repo: Folder) => repo.at(".git/lorepin/index-3.db").path;

const PATIENT = { timeout: 60_000, interval: 20 };

/** Enough text for threads, and for several saves. */
function bigRepo(box: Sandbox) {
  const text = (n: number) =>
    `${Array.from({ length: 400 }, (_, line) => `export const value${line} = [${n}, { a: ${line} }];\n`).join("")}export const only${n}x = 1;\n`;
  return box.repo(
    "big",
    Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`src/f${n}.ts`, text(n)])),
  );
}

test("an index that is killed keeps its work, and parallel searches finish it", async () => {
  using box = new Sandbox();
  const repo = bigRepo(box);
  const saved = () => {
    using db = new DatabaseSync(indexOf(repo), { timeout: 5000 });
    return db.prepare("SELECT count(*) AS files FROM files").get().files;
  };
  const child = spawn(process.execPath, [CLI, "index"], { cwd: repo.path, env: repo.env });
  await vi.waitFor(() => expect(existsSync(indexOf(repo)) && saved()).toBeGreaterThan(0), PATIENT);
  child.kill("SIGKILL");
  await once(child, "close");
  expect(saved()).toBeLessThan(500);
  const answers = await Promise.all([0, 499].map((n) => repo.start("search", `only${n}x`, "--json")));
  expect(answers.map(({ stdout }) => JSON.parse(stdout)[0].path)).toEqual(["src/f0.ts", "src/f499.ts"]);
  expect(json(repo, "index")).toMatchObject({ files: 500, parsed: 0 });
  using db = new DatabaseSync(indexOf(repo));
  expect(
    db.prepare("SELECT count(*) AS n, (SELECT * FROM pragma_integrity_check) AS ok FROM contents").get(),
  ).toEqual({ n: 500, ok: "ok" });
});

test("Ctrl+C on the progress bar ends with a failure", async () => {
  using box = new Sandbox();
  const repo = bigRepo(box);
  const env = { ...repo.env, TERM: "xterm", NODE: process.execPath, CLI };
  const terminal = spawn(
    "script",
    ["--quiet", "--return", "--command", 'stty cols 80; "$NODE" "$CLI" index', "/dev/null"],
    { cwd: repo.path, env },
  );
  for await (const chunk of terminal.stdout.iterator({ destroyOnReturn: false }))
    if (String(chunk).includes("Indexing")) break;
  terminal.stdout.resume();
  terminal.stdin.write("\u0003");
  expect((await once(terminal, "close"))[0]).toBe(130);
});

test("--watch follows saves, new folders and removals", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { ".gitignore": "out/\n*.log\n", "a.js": "export const a = 1;\n" });
  repo.write("out/built.js", "");
  repo.write("logs/today.log", "");
  const child = spawn(process.execPath, [CLI, "index", "--watch", "--sidecars"], {
    cwd: repo.path,
    env: repo.env,
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const says = (text: string) => vi.waitFor(() => expect(output).toContain(text), PATIENT);
  try {
    await says("Watching for saves");
    for (const path of ["a.js", "new/deep/b.js", "logs/c.js"]) {
      repo.write(path, "export const saved = 1;\n");
      await vi.waitFor(() => expect(repo.read(`${path}.summary`)).toContain("Exports: saved"), PATIENT);
    }
    box.write("moved/x/y/d.js", "");
    renameSync(box.at("moved").path, repo.at("moved").path);
    for (const name of ["first", "second"]) {
      // Long enough for the watch to have dealt with the move, and with its own sidecar.
      await sleep(1500);
      repo.write("moved/x/y/d.js", `export const ${name} = 1;\n`);
      await vi.waitFor(() => expect(repo.read("moved/x/y/d.js.summary")).toContain(name), PATIENT);
    }
    rmSync(repo.at("a.js").path);
    await says("removed 1");
  } finally {
    child.kill("SIGINT");
    await once(child, "close");
  }
});
