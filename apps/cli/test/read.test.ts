import { symlinkSync } from "node:fs";
import { BEFORE, CLI, LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project } from "./helpers.ts";

test("a small file gives its source and a large one its outline, with the source one step away", () => {
  using box = new Sandbox();
  const repo = project(box);
  for (const n of [1, 2])
    repo.commit("Both", {
      "src/steps.js": `${LARGE}// ${n}\n`,
      "src/run.js": `import "./steps.js"; // ${n}\n`,
    });
  expect(repo.lorepin("read", "src/cart.js")).toBe(`src/cart.js:1 (1 line)\n${BEFORE.trimEnd()}`);
  const outline = repo.lorepin("read", "src/steps.js");
  expect(outline).toContain(
    "src/steps.js (601 lines)\nRisk: low (1 importer, 2 commits in 90 days)\nSymbols:\n2-10 step0(",
  );
  expect(outline).toContain(
    "Imported by: src/run.js\nUsually changes with: src/run.js (2 of 2 commits)\nThis is an outline. For source, use --symbol, --lines or --full.",
  );
  expect(outline).not.toContain("Math.round");
  expect(json(repo, "read", "src/steps.js", "--full").excerpts[0].text).toBe(repo.read("src/steps.js"));
  expect(json(repo, "read", "src/steps.js", "--related")).toMatchObject({
    importers: ["src/run.js"],
    changesWith: [{ path: "src/run.js" }],
  });
  expect(repo.lorepin("outline", "src")).toBe(
    "src/cart.js (1 line)\nsrc/run.js (1 line)\nsrc/steps.js (601 lines)",
  );

  repo.write("data.csv", "a,b,c,d,e\n".repeat(2000));
  expect(repo.lorepin("read", "data.csv")).toContain(
    "data.csv:1-600 (of 2000 lines) For the rest, use --lines 601-2000.\na,b",
  );
});

test("a symbol or a range gives the exact text, secrets and line ends included", () => {
  using box = new Sandbox();
  const repo = project(box);
  const add = '\t// Adds é😀.\r\n\tadd() { \r\n\t\treturn "DB_PASSWORD=swordfish";\r\n\t}\r\n';
  repo.write("src/till.js", `class Till {\r\n${add}}\r\nclass Safe {\r\n\tadd() {}\r\n}`);
  const texts = (...args: string[]) => json(repo.at("src"), "read", ...args).excerpts.map(({ text }) => text);
  for (const args of [
    ["till.js", "--symbol", "Till.add"],
    ["till.js#Till::add"],
    ["src/till.js:2-5"],
    ["till.js", "--lines", "2-5"],
    ["till.js#L2-L5"],
  ])
    expect(texts(...args)).toEqual([add]);
  expect(texts("till.js#add")).toEqual([add, "\tadd() {}\r\n"]);
  expect(texts("till.js", "--lines", "9-")).toEqual(["}"]);
  expect(texts("till.js", "--lines", "9-99")).toEqual(["}"]);
  repo.write("src/a#b.md", "# One\n## Two words\ntext\n# Three\n");
  expect(texts("a#b.md", "--symbol", "two words")).toEqual(["## Two words\ntext\n"]);
});

test("a file as other systems save it reads like a clean one", () => {
  using box = new Sandbox();
  const repo = project(box);
  const text = '"""Café totals."""\n\ndef total():\n    return 1\n';
  const saved = {
    bom: `\ufeff${text}`,
    crlf: text.replaceAll("\n", "\r\n"),
    cr: text.replaceAll("\n", "\r"),
    wide: Buffer.from(`\ufeff${text}`, "utf16le"),
  };
  for (const [name, bytes] of Object.entries(saved)) {
    repo.write(`${name}.py`, bytes);
    expect(repo.lorepin("outline", `${name}.py`)).toBe(
      `${name}.py (4 lines)\nPurpose: Café totals.\nRisk: low (0 importers)\nSymbols:\n3-4 total()`,
    );
  }
  expect(json(repo, "search", "cafe")).toHaveLength(4);
  expect(json(repo, "read", "cr.py#total").excerpts[0].text).toBe("def total():\r    return 1\r");
});

test("nothing outside the worktree, nothing ignored and no secret file is served", () => {
  using box = new Sandbox();
  const repo = project(box);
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
    for (const args of paths.flatMap((path) => [
      ["read", path],
      ["read", `${path}:1`],
      ["outline", path],
      ["summarize", path, "Text"],
    ]))
      expect(repo.cli(...args), args.join(" ")).toMatchObject({
        status: 1,
        stdout: "",
        stderr: expect.stringContaining(reason),
      });
  }
  expect(json(repo, "search", "hidden")).toEqual([]);
  expect(json(repo, "read", "alias.js").path).toBe("src/cart.js");
});

test.each([
  [["read", "cart.ts"], 1, "There is no file cart.ts. Did you mean src/cart.js?"],
  [["read", "src/cart.js#totals"], 1, "src/cart.js has no symbol totals. Did you mean total?"],
  [["read", "src/cart.js:5"], 1, "src/cart.js has only 1 line."],
  [["read", "src/cart.js", "--lines", "9-2"], 2, "9-2 is not a range of lines"],
  [["read", "src/cart.js", "--lines", "1", "--full"], 2, "Give only one of --lines and --full."],
  [["read", "src", "--full"], 2, "src is a folder."],
  [["search", " "], 2, "The query is empty."],
  [["index", "src"], 2, "A path only goes with --ai."],
  [["index", "--ai", "--watch"], 2, "each save would cost money"],
])("%j says what is wrong", (args, status, message) => {
  using box = new Sandbox();
  expect(project(box).cli(...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("search takes a report on standard input, and gives paths from the root", () => {
  using box = new Sandbox();
  const folder = project(box).at("src");
  const piped = (input: string) => folder.run(process.execPath, [CLI, "search", "-"], { input });
  expect(piped("The total is wrong\nIt has -- fractions").stdout).toBe(
    `src/cart.js\n  1 in total (1-1): ${BEFORE}`,
  );
  expect(piped("word ".repeat(50_000))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("over 200,000 characters"),
  });
  expect(box.cli("search", "total").stderr).toContain("is not in a git repository");
});
