// Runs tests with Node, git, bash and PowerShell for Windows, under Wine. Arguments are Vitest's, in place of the usual tests.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, readSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const USUAL_TESTS = ["--project=cli", "--project=windows", "--project=ignore-case", "everyday", "apps/e2e/"];

const root = join(import.meta.dirname, "../../..");
// Wine's folder has a link to the whole disk, which tools would follow anywhere but in node_modules.
const cache = join(root, "node_modules/.cache/windows");
const vitest = realpathSync(join(root, "node_modules/vitest/vitest.mjs"));
const bundler = createRequire(createRequire(vitest).resolve("vite")).resolve("rolldown/package.json");
const binding = `binding-win32-x64-msvc@${JSON.parse(readFileSync(bundler, "utf8")).version}`;
const onWindows = (...names: string[]): string => `Z:${join(...names)}`;

execFileSync(join(import.meta.dirname, "install.sh"), [cache, `@rolldown/${binding}`], { stdio: "inherit" });

const env = {
  PATH: process.env.PATH,
  LANG: "C.UTF-8",
  HOME: join(cache, "prefix"),
  WINEPREFIX: join(cache, "prefix"),
  WINEDEBUG: "-all",
  WINEPATH: ["git-for-windows/mingw64/bin", "powershell"].map((it) => onWindows(cache, it)).join(";"),
  NAPI_RS_NATIVE_LIBRARY_PATH: onWindows(cache, binding, "rolldown-binding.win32-x64-msvc.node"),
  NODE_OPTIONS: `--require "${onWindows(import.meta.dirname, "follow-links.cjs")}"`,
  BUILT_FOR_WINE: "1",
  RESIDENT_CLI: "",
  NO_COLOR: "1",
};

// Node under Wine can write to a file, but not to a terminal or a pipe of Linux.
const log = join(cache, "output");
const [writing, reading] = [openSync(log, "w"), openSync(log, "r")];
function showOutput(): void {
  const bytes = Buffer.alloc(65_536);
  for (let size = readSync(reading, bytes); size > 0; size = readSync(reading, bytes))
    process.stdout.write(Buffer.from(bytes.subarray(0, size)));
}

const tests = process.argv.length > 2 ? process.argv.slice(2) : USUAL_TESTS;
const node = join(cache, "node/bin/node.exe");
const child = spawn("wine", [node, onWindows(vitest), "run", "--reporter=verbose", ...tests], {
  cwd: root,
  env,
  stdio: ["ignore", writing, writing],
});
const showing = setInterval(showOutput, 200);
const [code] = await once(child, "exit");
clearInterval(showing);
showOutput();
closeSync(writing);
// This ends what the tests have left running, and only in this folder's Wine.
spawnSync("wineserver", ["--kill"], { env });
process.exitCode = code ?? 1;
