import { rmSync, symlinkSync } from "node:fs";
import { openProject, requireLocation, Store } from "@lorepin/core-store";
import { createGit, listFiles } from "@lorepin/core-store/internal";
import { Clock } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { findSourceTodos } from "../src/comments/find.ts";
import { compareSourceTodos, scanSourceTodos, sourceTodosIn } from "../src/comments/source-todos.ts";
import { workingState } from "../src/working-state.ts";

// Every comment that counts says "yes".
test.each([
  [
    "a.ts",
    'f(); // TODO: yes\nconst s = "// TODO: no", TODO = `\n// FIXME: no\n`;\n/**\n * FIXME yes\n */',
    [1, 6],
  ],
  ["a.js", "const re = /[\"'`]\\/\\//; // HACK: yes\nconst half = a / 2; // XXX yes */\n", [1, 2]],
  ["a.tsx", "<p>Don't {/* TODO: yes */} see http://x.org/TODO: it's</p>", [1]],
  ["a.go", "s := `\n// TODO: no\n` // works for now. TODO: yes\nc := '\"' // FIXME - yes", [3, 4]],
  [
    "a.rs",
    'fn f<\'a>(x: &\'a str) {} // TODO: yes, it\'s so\nlet s = r#"\n// TODO: no "\n"#;\nlet t = "\n// TODO: no";',
    [1],
  ],
  ["a.py", 'x = f\'# TODO: no\'#TODO yes\n"""\n# TODO: no\n"""\ny = a // TODO\n', [1]],
  ["a.sh", "echo $#TODO a#TODO # FIXME: yes", [1]],
  ["a.yml", "a: it's fine # TODO: yes, don't\nb: \"# TODO: no\"", [1]],
  ["a.py", "f()  # noqa: E1  # TODO yes\n# Slow. HACK yes\n# until we remove HACK 1", [1, 2]],
  ["a.java", "case 1:// TODO: yes", [1]],
  ["Dockerfile.dev", "RUN make # TODO: yes", [1]],
  ["a.bat", "REM TODO yes\necho TODO: no", [1]],
  ["a.tpl", "{{/* TODO: yes */}}", [1]],
  ["a.ipynb", '"source": [\n"x = 1  # TODO: yes\\n",\n"print(\\"TODO: no\\")"]', [2]],
  ["Dockerfile", "# TODO: yes\nRUN echo TODO: no", [1]],
  ["a.sql", "SELECT '-- TODO: no'; -- TODO: yes", [1]],
  ["a.html", "<p>TODO: no</p>\n<!-- TODO: yes -->", [2]],
  [
    "a.md",
    "# TODO\n- TODO: no\n```html\n<!-- TODO: no -->\n```\n`<!-- TODO: no -->`\n<!--\nFIXME: yes\n-->",
    [8],
  ],
  ["a.unknown", "; TODO: yes\nTODO: no", [1]],
  [
    "a.c",
    '// finds TODO comments\n// TODOS, XXX-XXX-XXXX, TODO.md\n// todo: no\n/* "TODO: no" */\r// TODO: yes',
    [5],
  ],
])("%s: only tags in comments count", (path, source, lines) => {
  const found = sourceTodosIn(path, source);
  expect(found.map(({ line }) => line)).toEqual(lines);
  for (const { text } of found) expect(text).toMatch(/^yes(?:, |$)/);
});

test("every file that git does not ignore is read, however many and however saved", async () => {
  using box = new Sandbox();
  const source = "let a;\n// TODO(ann): café\n";
  const many = Array.from({ length: 3000 }, (_, index) => [`many/${index}.js`, source]);
  const repo = box.repo("shop", { ...Object.fromEntries(many), ".gitignore": "dist/\n", "gone.js": source });
  repo.run("rm", ["gone.js"]);
  const saved = {
    "-new line\n.js": source,
    "bom.js": `\ufeff${source}`,
    "crlf.js": source.replaceAll("\n", "\r\n"),
    "utf16.js": Buffer.from(`\ufeff${source}`, "utf16le"),
  };
  for (const [file, content] of Object.entries({
    ...saved,
    "dist/a.js": source,
    "a.bin": `\0${source}`,
    "huge.js": source.repeat(500_000),
  }))
    repo.write(file, content);
  symlinkSync(box.write("outside.js", source), repo.at("link.js").path);

  const { todos, skipped } = scanSourceTodos(repo.path, await listFiles(createGit(repo.path, box)));
  expect(todos).toHaveLength(3004);
  expect(todos.filter(({ path }) => !path.startsWith("many/"))).toEqual(
    Object.keys(saved).map((path) => ({ path, line: 2, tag: "TODO", text: "café (ann)" })),
  );
  expect(skipped).toEqual(["huge.js"]);
});

test("a comment that moved is neither new nor resolved, and of equal ones the right one is named", () => {
  const at = (path: string, line: number, text = "same") => ({ path, line, tag: "TODO", text });
  const before = [
    at("a", 1),
    at("b", 1),
    at("a", 5, "moves"),
    at("a", 9, "goes"),
    at("a", 20, "handle a user who has no address on file"),
  ];
  const after = [
    at("a", 3),
    at("c", 1),
    at("b", 1),
    at("renamed", 2, "moves"),
    at("a", 20, "handle a user who has no"),
  ];
  expect(compareSourceTodos(before, after)).toEqual({ added: [at("c", 1)], resolved: [at("a", 9, "goes")] });
});

function projectIn(repo: Folder) {
  const location = requireLocation(repo.path);
  Store.create(location.storeFile);
  return openProject(location, { env: repo.env });
}

test("a later scan finds what a scan of every file does, whatever happened in between", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", {
    "a/one.js": "// TODO: one\n",
    "b/two.js": "two();\n",
    "c/three.js": "// TODO: three\n",
  });
  using project = projectIn(repo);
  const many = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`many-${n}.js`, `// TODO: ${n}\n`]));
  const steps: [count: number, step: () => unknown][] = [
    [2, () => undefined],
    [3, () => repo.write("b/two.js", "// TODO: two\n")],
    [2, () => repo.write("a/one.js", "one();\n")],
    [2, () => repo.git("checkout", ".")],
    [3, () => repo.write("new/deep/four.js", "// FIXME: four\n")],
    [2, () => repo.write(".gitignore", "new/\n")],
    [3, () => rmSync(repo.at(".gitignore").path)],
    [123, () => repo.commit("Many", many)],
    [122, () => repo.git("sparse-checkout", "set", "a", "b", "new")],
    [123, () => repo.git("sparse-checkout", "disable")],
    [2, () => repo.git("reset", "--hard", "HEAD~")],
    [3, () => [rmSync(repo.at("b/two.js").path), repo.write("b/two.js/index.js", "// TODO: index\n")]],
    [2, () => repo.git("reset", "--hard")],
    [2, () => [repo.git("init", "-q", "nested"), repo.write("nested/five.js", "// TODO: five\n")]],
    [3, () => rmSync(repo.at("nested/.git").path, { recursive: true })],
    [2, () => repo.write(".git/info/exclude", "nested/\n")],
    [2, () => [repo.git("switch", "-c", "side"), repo.commit("Side", { "b/two.js": "side();\n" })]],
    [3, () => [repo.git("switch", "main"), repo.commit("Main", { "b/two.js": "// TODO: main\n" })]],
    [3, () => expect(() => repo.git("merge", "side")).toThrow()],
    [2, () => repo.git("reset", "--hard", "HEAD~")],
    [2, () => repo.git("mv", "a", "z")],
    [
      2,
      () => [
        repo.git("commit", "--amend", "--no-edit"),
        repo.git("reflog", "expire", "--expire=all", "--all"),
        repo.git("prune"),
      ],
    ],
  ];
  for (const [count, step] of steps) {
    step();
    const found = await findSourceTodos(project, expect.unreachable);
    expect(found, String(step)).toEqual(scanSourceTodos(repo.path, await listFiles(project.git)));
    expect(found.todos, String(step)).toHaveLength(count);
  }
});

test("a file that was away only while a scan read it is found again", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "a.js": "// TODO: one\n" });
  using project = projectIn(repo);
  await findSourceTodos(project, expect.unreachable);
  const state = await workingState(project.git);
  repo.write("a.js", "one();\n");
  await findSourceTodos(project, expect.unreachable, state);
  repo.git("checkout", ".");
  expect((await findSourceTodos(project, expect.unreachable)).todos).toHaveLength(1);
});

test("a change that git does not report is found within a week", async () => {
  using box = new Sandbox();
  using clock = new Clock();
  const repo = box.repo("shop", { "a.js": "one();\n" });
  using project = projectIn(repo);
  const count = async () => (await findSourceTodos(project, expect.unreachable)).todos.length;
  await count();
  repo.git("update-index", "--assume-unchanged", "a.js");
  repo.write("a.js", "// TODO: one\n");
  clock.advance(4 * 86_400_000);
  expect(await count()).toBe(0);
  clock.advance(4 * 86_400_000);
  expect(await count()).toBe(1);
});
