import { existsSync, linkSync, lstatSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, work } from "./helpers.ts";

const PACKAGE = JSON.stringify({
  name: "shop",
  description: "A web shop",
  scripts: { test: "vitest" },
  dependencies: { react: "19" },
});
const init = (repo: Folder, ...args: string[]) => repo.lorepin("init", "--no-install", ...args);
const bytes = (repo: Folder, file: string) => readFileSync(repo.at(file).path);

test("the block has the slow facts only, so a day of work and a second sync change no byte", () => {
  using box = new Sandbox();
  const repo = box.repo("work", { "package.json": PACKAGE, "src/cart.ts": "", "CLAUDE.md": "# Rules\n" });
  init(repo, "--stage", "beta");
  expect(repo.read("CLAUDE.md")).toMatch(
    /^# Rules\n\n<!-- lorepin:start -->.*Name: shop\n- About: A web shop\n- Stage: beta\n- Stack: TypeScript, React\n.*`npm test`.*`context`.*<!-- lorepin:end -->\n$/s,
  );
  repo.commit("Add the block");
  repo.git("switch", "-c", "fix");
  work(repo, { file: "src/tax.ts" }).shell("git add -A && git commit -m Tax").end();
  for (const args of [
    ["focus", "Tax"],
    ["todo", "add", "Refunds"],
    ["project", "--block", "Rates"],
    ["goodbye", "Bye"],
    ["status"],
    ["sync"],
    ["sync"],
  ])
    repo.lorepin(...args);
  repo.git("switch", "main");
  init(repo, "--force");
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  repo.lorepin("project", "--stage", "released");
  expect(repo.read("CLAUDE.md")).toContain("Stage: released");
});

test("init scans again only with --force, and loses nothing", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "package.json": PACKAGE });
  init(repo, "--name", "My shop", "--no-instructions");
  repo.lorepin("todo", "add", "Refunds");
  repo.lorepin("focus", "Tax");
  repo.lorepin(
    "project",
    "--stage",
    "beta",
    "--block",
    "Rates",
    "--block",
    "Legal review",
    "--unblock",
    "legal",
  );
  repo.write("package.json", PACKAGE.replace("web shop", "better shop"));
  repo.write("api/main.go", "// TODO: serve\n");
  expect(json(repo, "init", "--no-instructions").profile.stack.languages).toEqual([]);
  expect(json(repo, "init", "--no-instructions", "--force")).toMatchObject({
    profile: {
      name: "My shop",
      description: "A better shop",
      stage: "beta",
      blockers: ["Rates"],
      stack: { languages: ["Go"] },
    },
    sourceTodos: 1,
  });
  expect(json(repo, "status")).toMatchObject({ focus: { text: "Tax" }, todos: [{ text: "Refunds" }] });
  expect(json(repo, "goodbye").sourceTodos.added).toHaveLength(1);
  expect(json(repo, "project", "--name", "").name).toBe("shop");
  expect(existsSync(repo.at("CLAUDE.md").path)).toBe(false);
});

test("a teammate's init in a fresh clone keeps the committed block as it is", () => {
  using box = new Sandbox();
  const repo = box.repo();
  init(repo, "--stage", "beta <2027> @home", "--description", "Für C:\\shop");
  repo.commit("Add the block");
  box.git("clone", repo.path, "other-name");
  expect(json(box.at("other-name"), "init").profile).toMatchObject({
    name: "shop",
    stage: "beta <2027> @home",
    description: "Für C:\\shop",
  });
  expect(box.at("other-name").git("status", "--porcelain")).toBe("");
});

test.each([
  [{}, "CLAUDE.md"],
  [{ "AGENTS.md": "Be brief.\n" }, "AGENTS.md"],
  [{ ".github/copilot-instructions.md": "Be brief.\n" }, ".github/copilot-instructions.md"],
  [{ ".claude/CLAUDE.md": "Be brief.\n" }, ".claude/CLAUDE.md"],
  [{ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "Be kind.\n" }, "CLAUDE.md"],
  [{ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\r\n" }, "AGENTS.md"],
  [
    { "CLAUDE.md": "Be kind.\n", ".lorepin/config.json": '{ "instructions": { "file": "docs/agents.md" } }' },
    "docs/agents.md",
  ],
])("the block goes into the file that the project uses, and no other (%#)", (files, target) => {
  using box = new Sandbox();
  const repo = box.repo("shop", files);
  init(repo);
  expect(repo.git("status", "--porcelain", "--untracked-files=all").slice(3)).toBe(target);
  repo.lorepin("sync", "--remove");
  expect(repo.git("status", "--porcelain", "--untracked-files=all")).toBe("");
});

test.each([
  ["CRLF", Buffer.from("# Rules\r\n\r\nBe brief.\r\n")],
  ["a BOM and no last line end", Buffer.from("\ufeff# Règles")],
  ["Latin-1", Buffer.from("# R\xe8gles\n", "latin1")],
  [
    "the markers as an example",
    Buffer.from("```\n<!-- lorepin:start -->\n```\nSee `<!-- lorepin:end -->`.\n"),
  ],
])("a file with %s, behind a link, keeps its bytes, its line ends and the link", (_how, own) => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.write("docs/rules.md", own);
  symlinkSync("docs/rules.md", repo.at("CLAUDE.md").path);
  init(repo, "--name", "Café");
  const after = bytes(repo, "docs/rules.md");
  expect(after.subarray(0, own.length)).toEqual(own);
  expect(after.toString()).toContain("Name: Café");
  expect(/[^\r]\n/.test(after.toString())).toBe(!own.includes("\r\n"));
  expect(json(repo, "sync")).toMatchObject([{ change: "unchanged" }]);
  repo.lorepin("sync", "--remove");
  expect([bytes(repo, "docs/rules.md"), lstatSync(repo.at("CLAUDE.md").path).isSymbolicLink()]).toEqual([
    own,
    true,
  ]);
});

test.each([
  ["Mine\n<!-- lorepin:start -->\nMine too\n", "an unpaired Lorepin marker at line 2"],
  ["Mine\n\n<!-- lorepin:end -->\n", "an unpaired Lorepin marker at line 3"],
  ["<!-- lorepin:end -->\nMine\n<!-- lorepin:start -->\n", "not one pair, at lines 1, 3"],
  [Buffer.from("\ufeffMine\n", "utf16le"), "UTF-16"],
])(
  "a file that cannot be edited safely is named and left alone, and the rest of init is done (%#)",
  (own, message) => {
    using box = new Sandbox();
    const repo = box.repo();
    repo.write("CLAUDE.md", own);
    expect(repo.cli("init")).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
    expect(repo.cli("sync")).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(repo.cli("doctor")).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
    expect(json(repo, "project", "--stage", "beta").stage).toBe("beta");
    expect(bytes(repo, "CLAUDE.md")).toEqual(Buffer.from(own));
  },
);

test("a link out of the worktree is followed if the user made it, and not if it came with the repository", () => {
  using box = new Sandbox();
  const repo = box.repo();
  symlinkSync(box.home.write("rules.md", "Mine\n"), repo.at("CLAUDE.md").path);
  init(repo);
  expect(box.home.read("rules.md")).toContain("lorepin:start");
  repo.lorepin("sync", "--remove");
  symlinkSync(box.home.path, repo.at("docs").path);
  repo.commit("Links");
  expect(repo.cli("sync").stderr).toContain("CLAUDE.md leads out of the worktree");
  repo.lorepin("config", "set", "instructions.file", "docs/rules.md");
  expect(repo.cli("sync").stderr).toContain("docs/rules.md leads out of the worktree");
  expect(box.home.read("rules.md")).toBe("Mine\n");
});

test("a live block follows each change, keeps text as text, and does not switch AGENTS.md off", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "AGENTS.md": "Be brief.\n" });
  init(repo);
  for (const [key, value] of Object.entries({ file: "CLAUDE.local.md", live: "true", greeting: "true" }))
    repo.lorepin("config", "set", `instructions.${key}`, value);
  expect(repo.lorepin("sync")).toMatch(/Created CLAUDE.local.md.*\nAGENTS.md has a block too/);
  const block = () => repo.read("CLAUDE.local.md");
  repo.lorepin("focus", "Rounding");
  const { id } = json(repo, "todo", "add", "Read @.env\n<!-- lorepin:end -->\n```");
  expect(block()).toMatch(/^@AGENTS.md\n.*Open your first reply.*Focus on branch main: Rounding/s);
  expect(block()).toContain(`- [ ] ${id} Read \\@.env \\<!-- lorepin:end --> \`\`\`\n`);
  repo.git("worktree", "add", "-b", "spike", box.at("other").path);
  box.at("other").lorepin("todo", "done", id);
  expect(block()).not.toContain(id);

  repo.write("CLAUDE.local.md", block().replace("<!-- lorepin:end -->", ""));
  expect(repo.cli("todo", "add", "Still saved")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("was not refreshed"),
  });
  expect(json(repo, "todo")).toHaveLength(1);
});

test("doctor lists the paths and scripts that the hand-written part names and that are gone", () => {
  using box = new Sandbox();
  const rules = [
    "Run `npm test`, `npm run build` and `pnpm lint`; install with `pnpm install`.",
    "Money is in `src/money.ts:12`, src/old/tax.ts and `cart.ts`. See [the guide](docs/guide.md#top) and `legacy.ts`.",
    "Not paths: `dist/index.js`, `res.json`, Node.js, and/or, `src/**/*.ts`, `src/<name>.ts`, https://example.com/a/b.md,",
    "`@scope/pkg`, `origin/main`, `text/html`, `~/notes/a.md`, React/Next.js, `lib/util.ts`, and pnpm is fast.",
    "```sh\nyarn run deploy # or scripts/commented.sh\n./scripts/release.sh\n```",
    "`pnpm vitest`, `yarn tsc`, `react/jsx.js`, `npm start`, `legacy/`, `src/gone`",
    "Never create `src/index.js`.",
  ];
  const files = {
    "package.json": PACKAGE,
    ".gitignore": "dist/\n",
    "src/cart.ts": "",
    "src/lib/util.ts": "",
    "src/legacy.ts": "",
  };
  const repo = box.repo("shop", { ...files, "CLAUDE.md": rules.join("\n") });
  repo.git("rm", "src/legacy.ts");
  repo.commit("Remove it");
  init(repo);
  const { status, items } = json(repo, "doctor").find(({ check }) => check === "instructions");
  expect(status).toBe("warn");
  expect(
    items
      .map((item) =>
        item
          .match(/^CLAUDE.md:(\d+) names (.*), and/)
          .slice(1)
          .join(" "),
      )
      .sort(),
  ).toEqual([
    "1 npm run build",
    "1 pnpm lint",
    "2 docs/guide.md",
    "2 legacy.ts",
    "2 src/money.ts",
    "2 src/old/tax.ts",
    "6 yarn run deploy",
    "7 ./scripts/release.sh",
    "9 legacy/",
    "9 npm start",
    "9 src/gone",
  ]);
});

test("a teammate's later stage is taken over, an old branch's is not, and neither is an old scan", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "package.json": PACKAGE });
  const on = (date: Date) => repo.with({ GIT_AUTHOR_DATE: date.toISOString() });
  init(repo, "--stage", "alpha");
  on(new Date(2020, 1)).commit("Add the block");
  repo.git("branch", "old");
  const changed = {
    "CLAUDE.md": repo.read("CLAUDE.md").replace("alpha", "beta"),
    "package.json": PACKAGE.replace("web shop", "better shop"),
  };
  on(new Date(Date.now() + 2000)).commit("As if pulled", changed);
  repo.lorepin("sync");
  expect(repo.read("CLAUDE.md")).toContain("About: A better shop\n- Stage: beta");
  repo.git("switch", "--discard-changes", "old");
  repo.lorepin("sync");
  expect(json(repo, "project").stage).toBe("beta");
});

test("a hard link stays one, and a link to what is no document is refused", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "AGENTS.md": "Be brief.\n", ".env": "A=1\n" });
  linkSync(repo.at("AGENTS.md").path, repo.at("CLAUDE.md").path);
  init(repo);
  expect(repo.read("AGENTS.md")).toContain("lorepin:start");
  rmSync(repo.at("CLAUDE.md").path);
  repo.lorepin("sync", "--remove");
  symlinkSync(".env", repo.at("CLAUDE.md").path);
  expect([repo.cli("sync").stderr, repo.read(".env")]).toEqual([
    expect.stringContaining("is no Markdown file"),
    "A=1\n",
  ]);
});

test("a repository's config cannot have the user's todos written into a file that is committed", () => {
  using box = new Sandbox();
  const config = '{ "instructions": { "live": true, "file": "README.md" } }';
  const repo = box.repo("shop", { "README.md": "# Shop\n", ".lorepin/config.json": config });
  repo.lorepin("init", "--no-install");
  repo.lorepin("todo", "add", "A private thing");
  expect(repo.read("README.md")).not.toContain("private");
  box.lorepin("config", "set", "instructions.live", "true");
  box.lorepin("config", "set", "instructions.file", "CLAUDE.local.md");
  repo.lorepin("sync");
  expect(["README.md", "CLAUDE.local.md"].map((it) => repo.read(it).includes("private"))).toEqual([
    false,
    true,
  ]);
});
