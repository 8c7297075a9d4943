import { spawnSync } from "node:child_process";
import { type Folder, Sandbox } from "@lorepin/testkit";
import cmdShim from "cmd-shim";
import { expect, test } from "vitest";
import { executable, findProgram, lineCall, programCall, programName } from "../src/system/programs.ts";
import { quoteWord, unquoteWord } from "../src/system/quoting.ts";

const TEXTS = ['{"a": "b & echo c"}', "one\ntwo", "100% %PATH% ^ | > !x!", "", "end\\"];

/** Windows spells the variable `Path`, and may quote a folder in it. */
const onPath = (...folders: Folder[]) => ({ Path: folders.map(({ path }) => `"${path}"`).join(";") });

test("a program is known by one name on every system", () => {
  const words = ["npm", "npm.cmd", "NPM.CMD", "C:/nodejs/npm.exe", "./npm.bat"];
  expect(new Set(words.map(programName))).toEqual(new Set(["npm"]));
  expect(programName("./Test.sh")).toBe("Test.sh");
});

test("Windows finds a program by its endings, and not the script for sh beside it", () => {
  using box = new Sandbox();
  const [first, second] = [box.folder("first"), box.folder("second")];
  first.write("tool", "");
  const [batch, program] = [first.write("tool.cmd", ""), second.write("tool.exe", "")];
  expect(findProgram("tool", onPath(first, second), "win32")).toBe(batch);
  expect(executable("tool", onPath(first, second), "win32")).toBe(program);
  expect(findProgram("other", onPath(first, second), "win32")).toBeUndefined();
  expect(programCall("tool", TEXTS, onPath(first), "linux")).toEqual(["tool", TEXTS]);
});

test("what npm's batch file would start is started without cmd, so every text arrives", async () => {
  using box = new Sandbox();
  const npm = box.folder("O'Brien & co/npm");
  const echo = "#!/usr/bin/env node\nconsole.log(JSON.stringify(process.argv.slice(2)));\n";
  await cmdShim(npm.write("node_modules/@a/script/cli.js", echo), npm.at("script").path);
  const binary = npm.write("node_modules/@a/binary/bin/binary.exe", "MZ");
  await cmdShim(binary, npm.at("binary").path);

  const { stdout } = spawnSync(...programCall("script", TEXTS, onPath(npm), "win32"), { encoding: "utf8" });
  expect(JSON.parse(stdout)).toEqual(TEXTS);
  expect(programCall("binary", TEXTS, onPath(npm), "win32")).toEqual([binary, TEXTS]);

  const bin = npm.at("node_modules/.bin");
  await cmdShim(binary, bin.at("local").path);
  expect(programCall("local", TEXTS, onPath(bin), "win32")).toEqual([binary, TEXTS]);
});

test("any other batch file gets only plain words", () => {
  using box = new Sandbox();
  const file = box.write("own.bat", "@set KEY=1\r\n@other %*\r\n");
  expect(programCall("own", ["--version"], onPath(box), "win32")).toEqual([
    "cmd.exe",
    ["/d", "/c", "call", file, "--version"],
  ]);
  for (const text of TEXTS.slice(0, 3))
    expect(() => programCall("own", [text], onPath(box), "win32")).toThrow("is a batch file");
});

test("on Windows a line goes to PowerShell, or to the bash beside git for a client that prefers it", () => {
  using box = new Sandbox();
  box.write("Git/cmd/git.exe", "");
  const env = onPath(box.at("Git/cmd"));
  const shell = (prefersBash: boolean) => lineCall("x", { env, prefersBash }, "win32")[0];
  expect([shell(false), shell(true)]).toEqual(["powershell", "powershell"]);
  const bash = box.write("Git/bin/bash.exe", "");
  expect([shell(false), shell(true)]).toEqual(["powershell", bash]);
  expect(lineCall("x", { env }, "darwin")).toEqual(["sh", ["-c", "x"]]);
});

// apps/e2e/shells gives such words to the real shells.
test.each([
  ["C:\\nodejs\\node.exe", "C:/nodejs/node.exe"],
  ["C:\\Program Files\\nodejs\\node.exe", 'C:/"Program Files/nodejs/node.exe"'],
  ["C:\\Users\\O'Brien\\a.cjs", `C:/"Users/O'Brien/a.cjs"`],
  ["\\\\nas\\c$\\a.cjs", `//"nas/c"'$'"/a.cjs"`],
])("%s is quoted for all of Windows' shells", (path, word) => {
  expect(quoteWord(path, "win32")).toBe(word);
  expect(unquoteWord(word)).toBe(path.replaceAll("\\", "/"));
});
