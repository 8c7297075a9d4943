// A thread that keeps its connections, as a server does, also follows the worktree instead of looking at every file.
import { appendFileSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { requireLocation } from "@lorepin/core-store";
import { keepConnectionsOpen } from "@lorepin/core-store/internal";
import { type Folder, Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { type CodeMap, withCodeMap } from "../src/code-map.ts";
import { Relations } from "../src/graph/relations.ts";
import { inMap } from "./helpers.ts";

beforeEach(() => keepConnectionsOpen(1000));
afterEach(() => keepConnectionsOpen(0));

const isLinux = process.platform === "linux";
const pathsOf = (rows: { path: string }[]) => rows.map(({ path }) => path);
const contentsOf = ({ files, db }: CodeMap) =>
  Object.fromEntries(files.map(({ path, content }) => [path, db.outline(content)?.symbols[0]?.name]));

function stateOf(map: CodeMap) {
  return {
    rows: map.refresh.rows.map(({ path, reason }) => [path, reason]),
    paths: map.cachedForAllClients(pathsOf),
    contents: contentsOf(map),
    importers: map.files.map(({ path }) => new Relations(map).importersOf(path)),
    repositories: map.otherRepositories(),
    commits: map.commits,
  };
}

/** Looks at every file, with an index of its own. */
async function scan(repo: Folder) {
  keepConnectionsOpen(0);
  const location = { ...requireLocation(repo.path), dataDir: `${repo.path}-index` };
  const state = await withCodeMap(location, { env: repo.env }, stateOf);
  keepConnectionsOpen(1000);
  return state;
}

const FOLDERS = ["src", "src/deep", "out", "out/kept", "lib"];
const FILES = [
  "a.js",
  "b.log",
  "src/a.js",
  "src/b.js",
  "src/deep/index.js",
  "out/a.js",
  "out/kept/c.js",
  "lib/a.js",
  "lib",
];
const RULES = ["", "out/", "*.log", "deep", "lib/", "a.js\n!src/a.js"];
const RULE_FILES = [".gitignore", "src/.gitignore", ".git/info/exclude", "../home/.config/git/ignore"];
const GIT = [
  "add -A",
  "add -f out",
  "commit -qam Work",
  "rm -r --cached src",
  "stash -u",
  "stash pop",
  "checkout -f HEAD~",
  "checkout -f main",
  "clean -fdx",
  "gc -q",
];

let edits = 0;
const code = () => `import "./a.js";\nimport "@it";\nexport const name${edits++} = 1;\n`;
const at = (repo: Folder, path: string) => repo.at(path).path;

const ACTIONS = {
  write: (repo, path) => repo.write(path, code()),
  replace: (repo, path) => renameSync(repo.write(`${path}.tmp`, code()), at(repo, path)),
  remove: (repo, path) => rmSync(at(repo, path), { recursive: true }),
  move: (repo, from, to) => renameSync(at(repo, from), at(repo, to)),
  folder: (repo, path) => mkdirSync(at(repo, path), { recursive: true }),
  link: (repo, path) => symlinkSync("missing", at(repo, path)),
  put: (repo, path, text) => repo.write(path, text),
  git: (repo, command) => repo.run("git", command.split(" ")),
} satisfies Record<string, (repo: Folder, first: string, second: string) => unknown>;

const step = (action: keyof typeof ACTIONS, firsts: string[], seconds = [""]) =>
  fc.tuple(fc.constant(action), fc.constantFrom(...firsts), fc.constantFrom(...seconds));
const aliases = FILES.map((it) => JSON.stringify({ compilerOptions: { paths: { "@it": [it] } } }));
const anyStep = fc.oneof(
  { arbitrary: step("write", FILES), weight: 6 },
  step("replace", FILES),
  step("remove", [...FILES, ...FOLDERS, "lib/.git", ".git/lorepin"]),
  step("move", FILES, FILES),
  step("move", FOLDERS, FOLDERS),
  step("folder", FOLDERS),
  step("link", FILES),
  step("put", RULE_FILES, RULES),
  step("put", [".gitattributes"], ["", "a.js linguist-generated", "src/** linguist-generated"]),
  step("put", ["tsconfig.json"], aliases),
  step("git", [...GIT, "init lib"]),
);

test("after any changes, a server's map is that of a fresh scan", async () => {
  const rounds = fc.array(fc.array(anyStep, { minLength: 1, maxLength: 2 }), {
    minLength: 30,
    maxLength: 30,
  });
  const property = fc.asyncProperty(rounds, async (all) => {
    using box = new Sandbox();
    const repo = box.repo("shop", {
      "a.js": code(),
      "src/a.js": code(),
      "tsconfig.json": "{}",
      ".gitignore": "out/",
    });
    for (const steps of all) {
      for (const [action, first, second] of steps) {
        try {
          ACTIONS[action](repo, first, second);
        } catch (error) {
          // A step may not be possible, such as moving a file that is gone.
          if (!/^E[A-Z]+$/.test(error.code)) throw error;
        }
      }
      expect(await inMap(repo, stateOf)).toEqual(await scan(repo));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
});

test.runIf(isLinux)(
  "an edit costs no git process, and what was worked out from the paths outlives it",
  async () => {
    using box = new Sandbox();
    const repo = box
      .repo("shop", { "src/a.js": code(), ".gitignore": "out/\n" })
      .with({ GIT_TRACE: at(box, "trace") });
    repo.write("out/built.js", "");
    const before = await inMap(repo, stateOf);
    box.write("trace", "");
    ACTIONS.replace(repo, "src/a.js");
    repo.write("out/more/built.js", "");
    const after = await inMap(repo, stateOf);
    expect(after.contents["src/a.js"]).toBe(`name${edits - 1}`);
    expect(after.paths).toBe(before.paths);
    expect(box.read("trace")).toBe("");
  },
);

test.runIf(isLinux)("an edit is seen when the queue of events was full", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": code(), ".gitignore": "*.log\n" });
  await inMap(repo, stateOf);
  const limit = Math.min(100_000, Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8")));
  for (let count = 0; count <= limit; count++) appendFileSync(at(repo, `${count % 2}.log`), ".");
  repo.write("a.js", "export const late = 1;\n");
  expect(await inMap(repo, contentsOf)).toMatchObject({ "a.js": "late" });
});

test("a write through a hard link is seen, and so is a clone that takes the folder's place", async () => {
  using box = new Sandbox();
  const repo = box.repo("work/shop", { "a.js": code() });
  linkSync(at(repo, "a.js"), at(box, "same.js"));
  await inMap(repo, stateOf);
  box.write("same.js", "export const linked = 1;\n");
  expect(await inMap(repo, contentsOf)).toEqual({ "a.js": "linked" });
  renameSync(at(box, "work"), at(box, "old"));
  box.repo("work/shop", { "b.js": "export const other = 1;\n" });
  expect(await inMap(repo, contentsOf)).toEqual({ "b.js": "other" });
});

test("calls at the same time all see the edit before them", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": code() });
  await inMap(repo, stateOf);
  repo.write("a.js", "export const shared = 1;\n");
  const answers = await Promise.all([1, 2, 3].map(() => inMap(repo, contentsOf)));
  expect(answers).toEqual(Array(3).fill({ "a.js": "shared" }));
});
