import { symlinkSync } from "node:fs";
import { data, failure, project, text } from "@lorepin/feature-testkit";
import { BEFORE, LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("a small file gives its source and a large one its outline, with the source one step away", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const n of [1, 2])
    repo.commit("Both", {
      "src/steps.js": `${LARGE}// ${n}\n`,
      "src/run.js": `import "./steps.js"; // ${n}\n`,
    });
  expect(await text(repo, "read", { file: "src/cart.js" })).toBe(
    `src/cart.js:1 (1 line)\n${BEFORE.trimEnd()}`,
  );
  const outline = await text(repo, "read", { file: "src/steps.js" });
  expect(outline).toContain(
    "src/steps.js (601 lines)\nRisk: low (1 importer, 2 commits in 90 days)\nSymbols:\n2-10 step0(",
  );
  expect(outline).toContain(
    "Imported by: src/run.js\nUsually changes with: src/run.js (2 of 2 commits)\nThis is an outline. For source, read file#symbol or file:12-40, or use --full.",
  );
  expect(outline).not.toContain("Math.round");
  expect((await data(repo, "read", { file: "src/steps.js", full: true })).excerpts[0].text).toBe(
    repo.read("src/steps.js"),
  );
  expect(await data(repo, "read", { file: "src/steps.js", related: true })).toMatchObject({
    importers: ["src/run.js"],
    changesWith: [{ path: "src/run.js" }],
  });
  expect(await text(repo, "outline", { file: "src" })).toBe(
    "src/cart.js (1 line)\nsrc/run.js (1 line)\nsrc/steps.js (601 lines)",
  );

  repo.write("data.csv", "a,b,c,d,e\n".repeat(2000));
  expect(await text(repo, "read", { file: "data.csv" })).toContain(
    "data.csv:1-600 (of 2000 lines) For the rest, use --lines 601-2000.\na,b",
  );
});

test("a symbol or a range gives the exact text, secrets and line ends included", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const add = '\t// Adds é😀.\r\n\tadd() { \r\n\t\treturn "DB_PASSWORD=swordfish";\r\n\t}\r\n';
  repo.write("src/till.js", `class Till {\r\n${add}}\r\nclass Safe {\r\n\tadd() {}\r\n}`);
  const excerpts = async (file: string, more = {}) =>
    (await data(repo.at("src"), "read", { file, ...more })).excerpts.map((it) => it.text);
  for (const [file, more] of [
    ["till.js", { symbol: "Till.add" }],
    ["till.js#Till::add"],
    ["src/till.js:2-5"],
    ["till.js", { lines: "2-5" }],
    ["till.js#L2-L5"],
  ])
    expect(await excerpts(file, more)).toEqual([add]);
  expect(await excerpts("till.js#add")).toEqual([add, "\tadd() {}\r\n"]);
  expect(await excerpts("till.js", { lines: "9-" })).toEqual(["}"]);
  expect(await excerpts("till.js", { lines: "9-99" })).toEqual(["}"]);
  repo.write("src/a#b.md", "# One\n## Two words\ntext\n# Three\n");
  expect(await excerpts("a#b.md", { symbol: "two words" })).toEqual(["## Two words\ntext\n"]);
});

test("a file as other systems save it reads like a clean one", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const source = '"""Café totals."""\n\ndef total():\n    return 1\n';
  const saved = {
    bom: `\ufeff${source}`,
    crlf: source.replaceAll("\n", "\r\n"),
    cr: source.replaceAll("\n", "\r"),
    wide: Buffer.from(`\ufeff${source}`, "utf16le"),
  };
  for (const [name, bytes] of Object.entries(saved)) {
    repo.write(`${name}.py`, bytes);
    expect(await text(repo, "outline", { file: `${name}.py` })).toBe(
      `${name}.py (4 lines)\nPurpose: Café totals.\nRisk: low (0 importers)\nSymbols:\n3-4 total()`,
    );
  }
  expect(await data(repo, "search", { query: "cafe" })).toHaveLength(4);
  expect((await data(repo, "read", { file: "cr.py#total" })).excerpts[0].text).toBe(
    "def total():\r    return 1\r",
  );
});

test("nothing outside the worktree, nothing ignored and no secret file is served", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const outside = box.write("shop-private/notes.txt", "hidden");
  for (const name of [".env", "keys/id_rsa", "local.json"]) repo.write(name, "hidden");
  repo.write(".gitignore", "local.json\n");
  repo.write("logo.png", "hidden\0");
  const links = {
    "out.txt": outside,
    out: box.at("shop-private").path,
    "env.txt": ".env",
    "git.txt": ".git/config",
    "alias.js": "src/cart.js",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, repo.at(name).path);
  const refusals = {
    "outside this worktree": [
      outside,
      "../shop-private/notes.txt",
      "../absent",
      "out.txt",
      "out/notes.txt",
      ".git/config",
      "git.txt",
      "src/../../shop-private",
    ],
    "keys or passwords": [".env", "keys/id_rsa", "env.txt"],
    "ignored by git": ["local.json"],
    "is not text": ["logo.png"],
  };
  for (const [reason, paths] of Object.entries(refusals)) {
    for (const [name, input] of paths.flatMap((file) => [
      ["read", { file }],
      ["read", { file: `${file}:1` }],
      ["outline", { file }],
      ["summarize", { file, text: "Text" }],
    ]))
      expect(await failure(repo, name, input), `${name} ${input.file}`).toEqual({
        code: "REFUSED",
        text: expect.stringContaining(reason),
      });
  }
  expect(await data(repo, "search", { query: "hidden" })).toEqual([]);
  expect((await data(repo, "read", { file: "alias.js" })).path).toBe("src/cart.js");
});

test("a wrong request is told what is wrong", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const file = "src/cart.js";
  for (const [name, input, code, message] of [
    ["read", { file: "cart.ts" }, "NOT_FOUND", "There is no file cart.ts. Did you mean src/cart.js?"],
    [
      "read",
      { file: `${file}#totals` },
      "NOT_FOUND",
      "src/cart.js has no symbol totals. Did you mean total?",
    ],
    ["read", { file: `${file}:5` }, "NOT_FOUND", "src/cart.js has only 1 line."],
    ["read", { file, lines: "9-2" }, "USAGE", "9-2 is not a range of lines"],
    ["read", { file, lines: "1", full: true }, "USAGE", "Give only one of --lines and --full."],
    ["read", { file: "src", full: true }, "USAGE", "src is a folder."],
    ["search", { query: " " }, "USAGE", "The query is empty."],
    ["index", { paths: ["src"] }, "USAGE", "A path only goes with --ai."],
    ["index", { ai: true, watch: true }, "USAGE", "each save would cost money"],
  ])
    expect(await failure(repo, name, input)).toEqual({ code, text: expect.stringContaining(message) });
});

test("an import that leads to no file keeps read from saying that there is no importer", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", {
    "src/tax.ts": "export const tax = 1;\n",
    "src/pay.ts": 'import { tax } from "@/tax";\n',
  });
  expect(await text(repo, "read", { file: "src/tax.ts", related: true })).toMatch(
    /^No importer of src\/tax.ts was found.*an unresolved import in src\/pay.ts/s,
  );
});
