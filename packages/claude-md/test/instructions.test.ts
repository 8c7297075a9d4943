import { existsSync, linkSync, lstatSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { requireLocation } from "@lorepin/core-store";
import { data, failure, run, text, work } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const PACKAGE = JSON.stringify({
  name: "shop",
  description: "A web shop",
  scripts: { test: "vitest" },
  dependencies: { react: "19" },
});
const init = (repo: Folder, input = {}) => text(repo, "init", { install: false, ...input });
const bytes = (repo: Folder, file: string) => readFileSync(repo.at(file).path);

test("the block has the slow facts only, so a day of work and a second sync change no byte", async () => {
  using box = new Sandbox();
  const repo = box.repo("work", { "package.json": PACKAGE, "src/cart.ts": "", "CLAUDE.md": "# Rules\n" });
  await init(repo, { stage: "beta" });
  expect(repo.read("CLAUDE.md")).toMatch(
    /^# Rules\n\n<!-- lorepin:start -->.*Name: shop\n- About: A web shop\n- Stage: beta\n- Stack: TypeScript, React\n.*`npm test`.*`context`.*<!-- lorepin:end -->\n$/s,
  );
  repo.commit("Add the block");
  repo.git("switch", "-c", "fix");
  await (await work(repo, { file: "src/tax.ts" })).shell("git add -A && git commit -m Tax").end();
  await text(repo, "focus", { text: "Tax" });
  await text(repo, "todo add", { text: "Refunds" });
  await text(repo, "project", { block: ["Rates"] });
  await text(repo, "goodbye", { message: "Bye" });
  for (const name of ["status", "sync", "sync"]) await text(repo, name);
  repo.git("switch", "main");
  await init(repo, { force: true });
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  await text(repo, "project", { stage: "released" });
  expect(repo.read("CLAUDE.md")).toContain("Stage: released");
});

test("a scan drops a description that an earlier version took from the README, and keeps the user's", async () => {
  using box = new Sandbox();
  const repo = box.repo("gate", { "go.mod": "module gate\n", "README.md": "Try our sponsor.\n" });
  await init(repo);
  const { storeFile } = requireLocation(repo.path);
  using db = new DatabaseSync(storeFile);
  db.exec(
    "UPDATE profile SET value = json_set(value, '$.description', 'Try our sponsor.') WHERE field = 'stack'",
  );
  await init(repo);
  expect(repo.read("AGENTS.md")).toContain("About: Try our sponsor.");
  await text(repo, "sync");
  expect(repo.read("AGENTS.md")).not.toContain("About:");
  await text(repo, "project", { description: "A gateway" });
  await text(repo, "sync");
  expect(repo.read("AGENTS.md")).toContain("About: A gateway");
});

test("the block names test frameworks apart from the stack", async () => {
  using box = new Sandbox();
  const manifest = JSON.stringify({ dependencies: { hono: "4" }, devDependencies: { vitest: "4" } });
  const repo = box.repo("api", { "package.json": manifest, "src/app.ts": "" });
  await init(repo);
  expect(repo.read("AGENTS.md")).toContain("- Stack: TypeScript, Hono\n- Tested with: Vitest\n");
});

test("a name that is both a language and a framework stands once", async () => {
  using box = new Sandbox();
  const manifest = JSON.stringify({ dependencies: { svelte: "5" } });
  const repo = box.repo("web", { "package.json": manifest, "src/App.svelte": "<p>Shop</p>" });
  await init(repo);
  expect(repo.read("AGENTS.md")).toContain("- Stack: Svelte\n");
});

test("init scans again only with --force, and loses nothing", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "package.json": PACKAGE });
  await init(repo, { name: "My shop", instructions: false });
  await text(repo, "todo add", { text: "Refunds" });
  await text(repo, "focus", { text: "Tax" });
  await text(repo, "project", { stage: "beta", block: ["Rates", "Legal review"], unblock: ["legal"] });
  repo.write("package.json", PACKAGE.replace("web shop", "better shop"));
  repo.write("api/main.go", "// TODO: serve\n");
  expect((await data(repo, "init", { instructions: false })).profile.stack.languages).toEqual([]);
  expect(await data(repo, "init", { instructions: false, force: true })).toMatchObject({
    profile: {
      name: "My shop",
      description: "A better shop",
      stage: "beta",
      blockers: ["Rates"],
      stack: { languages: ["Go"] },
    },
    sourceTodos: 1,
  });
  expect(await data(repo, "status")).toMatchObject({ focus: { text: "Tax" }, todos: [{ text: "Refunds" }] });
  expect((await data(repo, "goodbye")).sourceTodos.added).toHaveLength(1);
  expect((await data(repo, "project", { name: "" })).name).toBe("shop");
  expect(existsSync(repo.at("CLAUDE.md").path)).toBe(false);
});

test("a teammate's init in a fresh clone keeps the committed block as it is", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await init(repo, { stage: "beta <2027> @home", description: "Für C:\\shop" });
  repo.commit("Add the block");
  box.git("clone", repo.path, "other-name");
  expect((await data(box.at("other-name"), "init")).profile).toMatchObject({
    name: "shop",
    stage: "beta <2027> @home",
    description: "Für C:\\shop",
  });
  expect(box.at("other-name").git("status", "--porcelain")).toBe("");
});

test.each([
  [{}, "AGENTS.md"],
  [{ "AGENTS.md": "Be brief.\n" }, "AGENTS.md"],
  [{ ".github/copilot-instructions.md": "Be brief.\n" }, ".github/copilot-instructions.md"],
  [{ ".claude/CLAUDE.md": "Be brief.\n" }, ".claude/CLAUDE.md"],
  [{ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "Be kind.\n" }, "CLAUDE.md"],
  [{ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\r\n" }, "AGENTS.md"],
  [
    { "CLAUDE.md": "Be kind.\n", ".lorepin/config.json": '{ "instructions": { "file": "docs/agents.md" } }' },
    "docs/agents.md",
  ],
])("the block goes into the file that the project uses, and no other (%#)", async (files, target) => {
  using box = new Sandbox();
  const repo = box.repo("shop", files);
  await init(repo);
  expect(repo.git("status", "--porcelain", "--untracked-files=all").slice(3)).toBe(target);
  await text(repo, "sync", { remove: true });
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
])("a file with %s, behind a link, keeps its bytes, its line ends and the link", async (_how, own) => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.write("docs/rules.md", own);
  symlinkSync("docs/rules.md", repo.at("CLAUDE.md").path);
  await init(repo, { name: "Café" });
  const after = bytes(repo, "docs/rules.md");
  expect(after.subarray(0, own.length)).toEqual(own);
  expect(after.toString()).toContain("Name: Café");
  expect(/[^\r]\n/.test(after.toString())).toBe(!own.includes("\r\n"));
  expect(await data(repo, "sync")).toMatchObject([{ change: "unchanged" }]);
  await text(repo, "sync", { remove: true });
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
  async (own, message) => {
    using box = new Sandbox();
    const repo = box.repo();
    repo.write("CLAUDE.md", own);
    const saying = { text: expect.stringContaining(message) };
    expect(await run(repo, "init", { install: false })).toMatchObject({ failed: true, shown: saying.text });
    expect(await failure(repo, "sync")).toMatchObject({ code: "BAD_FILE", ...saying });
    expect(await run(repo, "doctor")).toMatchObject({ failed: true, ...saying });
    expect((await data(repo, "project", { stage: "beta" })).stage).toBe("beta");
    expect(bytes(repo, "CLAUDE.md")).toEqual(Buffer.from(own));
  },
);

test("a link out of the worktree is followed if the user made it, and not if it came with the repository", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  symlinkSync(box.home.write("rules.md", "Mine\n"), repo.at("CLAUDE.md").path);
  await init(repo);
  expect(box.home.read("rules.md")).toContain("lorepin:start");
  await text(repo, "sync", { remove: true });
  symlinkSync(box.home.path, repo.at("docs").path);
  repo.commit("Links");
  expect((await failure(repo, "sync")).text).toContain("CLAUDE.md leads out of the worktree");
  await text(repo, "config set", { key: "instructions.file", value: "docs/rules.md" });
  expect((await failure(repo, "sync")).text).toContain("docs/rules.md leads out of the worktree");
  expect(box.home.read("rules.md")).toBe("Mine\n");
});

test("a live block follows each change, keeps text as text, and does not switch AGENTS.md off", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "AGENTS.md": "Be brief.\n" });
  await init(repo);
  for (const [key, value] of Object.entries({ file: "CLAUDE.local.md", live: "true", greeting: "true" }))
    await text(repo, "config set", { key: `instructions.${key}`, value });
  expect(await text(repo, "sync")).toMatch(/Created CLAUDE.local.md.*\nAGENTS.md has a block too/);
  const block = () => repo.read("CLAUDE.local.md");
  await text(repo, "focus", { text: "Rounding" });
  const { id } = await data(repo, "todo add", { text: "Read @.env\n<!-- lorepin:end -->\n```" });
  expect(block()).toMatch(/^@AGENTS.md\n.*Open your first reply.*Focus on branch main: Rounding/s);
  expect(block()).toContain(`- [ ] ${id} Read \\@.env \\<!-- lorepin:end --> \`\`\`\n`);
  repo.git("worktree", "add", "-b", "spike", box.at("other").path);
  await text(box.at("other"), "todo done", { id });
  expect(block()).not.toContain(id);

  repo.write("CLAUDE.local.md", block().replace("<!-- lorepin:end -->", ""));
  expect(await run(repo, "todo add", { text: "Still saved" })).toMatchObject({
    failed: false,
    warnings: [expect.stringContaining("was not refreshed")],
  });
  expect(await data(repo, "todo list")).toHaveLength(1);
});

test("doctor lists the paths and scripts that the hand-written part names and that are gone", async () => {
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
  await init(repo);
  const { status, items } = (await data(repo, "doctor")).find(({ check }) => check === "instructions");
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

test("a teammate's later stage is taken over, an old branch's is not, and neither is an old scan", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "package.json": PACKAGE });
  const on = (date: Date) => repo.with({ GIT_AUTHOR_DATE: date.toISOString() });
  await init(repo, { stage: "alpha" });
  on(new Date(2020, 1)).commit("Add the block");
  repo.git("branch", "old");
  const changed = {
    "AGENTS.md": repo.read("AGENTS.md").replace("alpha", "beta"),
    "package.json": PACKAGE.replace("web shop", "better shop"),
  };
  on(new Date(Date.now() + 2000)).commit("As if pulled", changed);
  await text(repo, "sync");
  expect(repo.read("AGENTS.md")).toContain("About: A better shop\n- Stage: beta");
  repo.git("switch", "--discard-changes", "old");
  await text(repo, "sync");
  expect((await data(repo, "project")).stage).toBe("beta");
});

test("a hard link stays one, and a link to what is no document is refused", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "AGENTS.md": "Be brief.\n", ".env": "A=1\n" });
  linkSync(repo.at("AGENTS.md").path, repo.at("CLAUDE.md").path);
  await init(repo);
  expect(repo.read("AGENTS.md")).toContain("lorepin:start");
  rmSync(repo.at("CLAUDE.md").path);
  await text(repo, "sync", { remove: true });
  symlinkSync(".env", repo.at("CLAUDE.md").path);
  expect([(await failure(repo, "sync")).text, repo.read(".env")]).toEqual([
    expect.stringContaining("is no Markdown file"),
    "A=1\n",
  ]);
});

test("a repository's config cannot have the user's todos written into a file that is committed", async () => {
  using box = new Sandbox();
  const config = '{ "instructions": { "live": true, "file": "README.md" } }';
  const repo = box.repo("shop", { "README.md": "# Shop\n", ".lorepin/config.json": config });
  await text(repo, "init", { install: false });
  await text(repo, "todo add", { text: "A private thing" });
  expect(repo.read("README.md")).not.toContain("private");
  await text(box, "config set", { key: "instructions.live", value: "true" });
  await text(box, "config set", { key: "instructions.file", value: "CLAUDE.local.md" });
  await text(repo, "sync");
  expect(["README.md", "CLAUDE.local.md"].map((it) => repo.read(it).includes("private"))).toEqual([
    false,
    true,
  ]);
});

const withBlock = (repo: Folder) =>
  Object.entries(repo.snapshot()).flatMap(([file, text]) =>
    /^[^/]+\.md$/.test(file) && text.includes("lorepin:start") ? file : [],
  );

test.each([
  [[".claude", ".codex", ".cline"], {}, ["AGENTS.md"]],
  [[".claude", ".gemini"], {}, ["AGENTS.md", "GEMINI.md"]],
  [[".claude", ".pi/agent", ".config/Code"], { "CLAUDE.md": "Mine\n" }, ["CLAUDE.md"]],
  [[".claude", ".qwen"], { "CLAUDE.md": "Mine\n" }, ["AGENTS.md", "CLAUDE.md"]],
  [[".claude", ".pi/agent"], { "CLAUDE.md": "Mine\n", "AGENTS.md": "Ours\n" }, ["AGENTS.md", "CLAUDE.md"]],
  [
    [".claude", ".gemini"],
    { "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": "@./AGENTS.md\n", "AGENTS.md": "Ours\n" },
    ["AGENTS.md"],
  ],
  [[".claude", ".codex"], { "CLAUDE.local.md": "Mine\n" }, ["AGENTS.md", "CLAUDE.md"]],
  [[".claude"], { "GEMINI.md": "Mine\n" }, ["AGENTS.md", "GEMINI.md"]],
])("with the agents in %j and the files %j, the block goes into %j", async (folders, files, expected) => {
  using box = new Sandbox().bare();
  for (const folder of folders) box.home.write(`${folder}/log`, "");
  const repo = box.repo("shop", files);
  await init(repo);
  expect(withBlock(repo).sort()).toEqual(expected);
  expect(await text(repo, "sync")).toBe(await text(repo, "sync"));
  await text(repo, "project", { stage: "released" });
  for (const file of expected) expect(repo.read(file)).toContain("Stage: released");
  await text(repo, "sync", { remove: true });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("an agent that comes later is named by doctor and reached by sync, and a link needs no copy", async () => {
  using box = new Sandbox().bare();
  const repo = box.repo("shop", { "CLAUDE.md": "Mine\n" });
  symlinkSync("CLAUDE.md", repo.at("GEMINI.md").path);
  await init(repo);
  for (const folder of [".codex", ".gemini"]) box.home.write(`${folder}/log`, "");
  await text(repo, "project", { stage: "beta" });
  const { items } = (await data(repo, "doctor")).find(({ check }) => check === "instructions");
  expect(items).toEqual(["Codex loads no file that has Lorepin's block; `lorepin sync` adds it to one."]);
  expect(await text(repo, "sync")).toBe(
    "Lorepin's block in CLAUDE.md is up to date.\nCreated AGENTS.md with Lorepin's block.",
  );
  // OpenCode and pi no longer load CLAUDE.md by themselves.
  expect(repo.read("AGENTS.md")).toMatch(/^Read CLAUDE\.md too/);
  await text(repo, "goodbye", { message: "Bye", commit: true });
  expect(repo.git("show", "--name-only", "--format=")).toBe("AGENTS.md\nCLAUDE.md");
});
