import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const versionsIn = (root: string, pattern: string) => [
  ...new Set(globSync(pattern, { cwd: root }).map((file) => JSON.parse(read(root, file)).version)),
];
const MANIFESTS = "{.,apps/*,packages/*}/package.json";

test("every package and the plugin have the changelog's latest version", () => {
  const latest = read(ROOT, "CHANGELOG.md").match(/^## (.*)/m)[1];
  expect(versionsIn(ROOT, `{${MANIFESTS},plugins/*/.claude-plugin/plugin.json}`)).toEqual([latest]);
});

test("the root, which an install from the git URL uses, has the command line's dependencies", () => {
  const dependenciesOf = (folder: string) => JSON.parse(read(ROOT, folder, "package.json")).dependencies;
  expect(dependenciesOf(".")).toEqual(dependenciesOf("apps/cli"));
});

test("a release gives all packages one version, and the root's changelog each changeset once", () => {
  const cwd = mkdtempSync(join(tmpdir(), "lorepin-release-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const manifest = (name: string, more = {}) => JSON.stringify({ name, version: "0.1.0", ...more });
  const files = {
    ".gitignore": `${read(ROOT, ".gitignore")}node_modules\n`,
    ".changeset/config.json": read(ROOT, ".changeset/config.json"),
    ".changeset/a.md":
      '---\n"lorepin": minor\n"@lorepin/sdk": minor\n---\n\nTodos have colours.\nRed is first.\n\nTo upgrade:\n- Run `sync`.\n- Restart.\n',
    ".changeset/b.md": '---\n"@lorepin/sdk": patch\n---\n\n`run` is faster.\n',
    "CHANGELOG.md": "# Changelog\n\n## 0.1.0\n\nThe first.\n",
    "package.json": manifest("lorepin", { private: true }),
    "pnpm-workspace.yaml": 'packages: ["packages/*", "apps/*"]',
    "apps/cli/package.json": manifest("lorepin"),
    "apps/vscode/package.json": manifest("lorepin-vscode", { private: true }),
    "packages/sdk/package.json": manifest("@lorepin/sdk"),
    "packages/notes/package.json": manifest("@lorepin/notes"),
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const env = { HOME: cwd, PATH: [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter) };
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, env, stdio: "pipe" }).toString();
  run("git", "init", "--initial-branch=main");
  run("git", "add", "--all");
  run("git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "--message=Start");

  run(process.execPath, join(ROOT, "scripts/version.ts"));
  expect(versionsIn(cwd, MANIFESTS)).toEqual(["0.2.0"]);
  expect(read(cwd, "CHANGELOG.md")).toBe(`# Changelog

## 0.2.0

### What is new

- Todos have colours.
  Red is first.
- \`run\` is faster.

### To upgrade

- Run \`sync\`.
- Restart.

## 0.1.0

The first.
`);
  // The release workflow's action fails without each package's own changelog, which must not be committed.
  expect(globSync("{apps,packages}/*/CHANGELOG.md", { cwd })).toHaveLength(4);
  expect(run("git", "ls-files", "--others", "--exclude-standard")).toBe("");
  expect(() => run(process.execPath, join(ROOT, "scripts/version.ts"))).toThrow();
});
