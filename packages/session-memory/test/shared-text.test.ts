// The names, paths and Markdown of a shared hand-off.
import { expect, test } from "vitest";
import { sharedFileOf } from "../src/shared/file.ts";
import { parseShared } from "../src/shared/parse.ts";
import { localPathRemover } from "../src/sharing/local-paths.ts";
import { blockText } from "../src/sharing/markdown.ts";

test("every branch has a file of its own, with a name that any system takes", () => {
  const branches = [
    "a-b",
    "a/b",
    "A-b",
    "a_b",
    "a.b",
    "con",
    "CON",
    "lpt1",
    "readme",
    "修正",
    "追加",
    'a"<b>|',
    "x".repeat(300),
    "x".repeat(301),
  ];
  const files = branches.map(sharedFileOf);
  expect(new Set(files).size).toBe(branches.length);
  for (const file of files)
    expect(file).toMatch(/^\.lorepin\/handoffs\/(?!(?:con|lpt1|readme)\.)[a-z0-9_-]{1,70}\.md$/);
  // Other clones, with other versions of Lorepin, must find the same file.
  expect(["a-b", "feature/Login"].map(sharedFileOf)).toEqual([
    ".lorepin/handoffs/a-b.md",
    ".lorepin/handoffs/feature-login_v8jbn4.md",
  ]);
  expect(sharedFileOf("café".normalize("NFD"))).toBe(sharedFileOf("café"));
});

const withoutPaths = localPathRemover({
  roots: ["/home/ann/my shop", "D:\\code\\shop", "/app"],
  own: ["/home/ann", "/root"],
  topNames: ["scratch"],
  files: ["src/components/Button.tsx", "src/lib/y.ts", "app/media/upload/page.tsx"],
});

test.each([
  ["at f (/home/ann/my shop/src/a.js:3:1)", "at f (src/a.js:3:1)"],
  ["cd /home/ann/my\\ shop && ls /app/", "cd . && ls ./"],
  ["file:///home/ann/my%20shop/src/a.js", "src/a.js"],
  ["d:/code/shop/src/a.cs and D:\\\\code\\\\shop\\\\b.cs", "src/a.cs and b.cs"],
  ["/home/ann/my shop-private/a.js", "[path]"],
  ["/app/../home/bob/a", "[path]"],
  ["See /home/bob/a.txt.", "See [path]."],
  ["It is in /home/ann, or /root.", "It is in [path], or [path]."],
  ["/Users/bob/Library/Application Support/Acme/x.db is locked", "[path] is locked"],
  ["open '/Users/bob/tax return 2026.pdf' now", "open '[path]' now"],
  ["/var/folders/ab/T/x and src/b.js", "[path] and src/b.js"],
  ["/scratch/bob/[id]/(shop)/x", "[path]"],
  ["C:\\Program Files (x86)\\Acme\\a.exe failed", "[path] failed"],
  ["C:\\Users\\Ann Lee\\x and c:/tmp/y and /c/Users/ann/z", "[path] and [path] and [path]"],
  ["\\\\server\\share\\a and \\\\?\\C:\\a", "[path] and [path]"],
  ["~/a ~bob/b $HOME/c %APPDATA%\\d $env:TEMP\\e", "[path] [path] [path] [path] [path]"],
  ["file:///C:/Users/bob/a.html", "[path]"],
  ["cc -I/opt/acme/include PATH=/usr/bin:/home/bob/bin", "cc -I[path] PATH=[path]:[path]"],
  ["../../home/bob/x", "[path]"],
  ["http://localhost:5173/@fs/home/ann/x.js", "http://localhost:5173/@fs[path]"],
  ["日志在/home/bob/log", "日志在[path]"],
  ["in -home-bob-clients-acme, C--Users-bob-x or -var-www-acme/a.jsonl", "in [path], [path] or [path]"],
  ["see ../acme-secret/src/a.ts and '../../acme/b.ts'", "see [path] and '[path]'"],
  ["/home/bob/My documents/secret plan.md is open", "[path] is open"],
  ["ENOENT /home/ann/Tax returns 2026/divorce.pdf", "ENOENT [path]"],
  ["It is in /tmp/x. Then edit a.js", "It is in [path]. Then edit a.js"],
  ["~/components/Other and /home/feed", "[path] and [path]"],
  ["dump at …/Users/bob/x", "dump at …[path]"],
])("%s becomes %s", (given, expected) => {
  expect(withoutPaths(given)).toBe(expected);
});

test.each([
  "GET /api/users/:id and /home, /users/1",
  "https://example.com/home/page and git@host:usr/repo",
  "src/app/home/page.tsx, src/root/a.ts, ./tmp/x, ../lib/y",
  'import "~/components/Button" from ../lib/y.js',
  "/media/upload, GET /home/feed and the route `/workspace/settings`",
  "terraform -var-file=a --tmp-dir-name my-home-page-title",
  "npm test 2>/dev/null, ~5/s, and/or a:b, /\\d+\\.\\w/",
])("%s stays", (text) => {
  expect(withoutPaths(text)).toBe(text);
});

test("a report keeps its lists and code, and loses its headings, tables and link targets", () => {
  const report =
    "## Done\n1. [a.ts](src/a.ts) has `<T>`\n   * ask @ann, twice\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```ts\n# x\n```";
  expect(blockText(report, 500)).toBe(
    "**Done**\n\n1. a.ts has `<T>`\n   - ask `@ann`, twice\n\n- a · b\n- 1 · 2\n\n```\n# x\n```",
  );
});

test.each([
  "<!-- never closed",
  "--> <details> ![x](http://a/b.png)",
  "```\nnever closed <!--",
  "````\n```\n## Inner\n````",
  "~~~\n# Inner",
  "` <!-- \n`",
  "Inner\n===\nInner\n---",
  "- # Inner\n> ## Inner",
  "```\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n```",
  "<<<<<<< HEAD\n=======\n>>>>>>> theirs",
])("%j cannot change the document around it", (recorded) => {
  const { parts } = parseShared(`## One\n\n${blockText(recorded, 500)}\n\n## Two\n\nLast`, "file");
  expect(parts).toMatchObject([{ heading: "One" }, { heading: "Two", blocks: ["Last"] }]);
});
