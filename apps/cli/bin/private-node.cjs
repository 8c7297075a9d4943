// Under a Node that is too old, runs the command again in a newer one, which is fetched from npm once.
const { spawn, spawnSync } = require("node:child_process");
const {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} = require("node:fs");
const { homedir } = require("node:os");
const { basename, dirname, join } = require("node:path");
const { nodePackage } = require("./node-package.cjs");

const { name: PACKAGE, version: VERSION, program: PROGRAM } = nodePackage(process);
const { platform, env } = process;
const isWindows = platform === "win32";

/** As core-store has it, which this Node cannot load. */
function dataFolder() {
  const usual = { win32: env.LOCALAPPDATA, darwin: join(homedir(), "Library", "Application Support") };
  return join(env.XDG_DATA_HOME || usual[platform] || join(homedir(), ".local", "share"), "lorepin");
}

/** It appears whole or not at all, also when two commands fetch it at once. */
function fetchNode(folder) {
  console.error(
    `Lorepin needs a newer Node than ${process.versions.node}, and is fetching ${VERSION} for itself into ${folder}.`,
  );
  mkdirSync(dirname(folder), { recursive: true });
  // What an interrupted fetch left, and a folder that has lost its program.
  for (const name of readdirSync(dirname(folder)).filter((it) => it.startsWith(basename(folder)))) {
    const left = join(dirname(folder), name);
    const isAbandoned = left === folder || Date.now() - statSync(left).mtimeMs > 600_000;
    if (isAbandoned && !existsSync(join(left, PROGRAM))) rmSync(left, { recursive: true, force: true });
  }
  // Ctrl+C then ends npm alone, and the draft is removed.
  process.on("SIGINT", () => undefined);
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    writeFileSync(join(draft, "package.json"), JSON.stringify({ dependencies: { [PACKAGE]: VERSION } }));
    const args = [
      "install",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--no-global",
      "--prefix=.",
      "--loglevel=error",
    ];
    const { status, error } = spawnSync("npm", args, {
      cwd: draft,
      shell: isWindows,
      stdio: ["ignore", "ignore", 2],
    });
    if (status !== 0)
      throw new Error(error ? "npm was not found" : `npm could not install ${PACKAGE}@${VERSION}`);
    renameSync(join(draft, "node_modules", PACKAGE), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function findNode(isHook) {
  // A checkout brings its own as a development dependency.
  const checkout = join(__dirname, "../../..");
  const own = join(checkout, "node_modules", PACKAGE, PROGRAM);
  if (existsSync(join(checkout, "pnpm-workspace.yaml")) && existsSync(own)) return own;
  const folder = join(dataFolder(), `node-${VERSION}`);
  const node = join(folder, PROGRAM);
  if (!existsSync(node) && isHook) throw new Error("a hook has no time to fetch one");
  if (!existsSync(node)) fetchNode(folder);
  return node;
}

const isHook = process.argv[2] === "hook";

function fail(error) {
  console.error(
    `Lorepin has no Node of 22.16 or later (${error.message}). ${isHook ? "Run `lorepin` once" : "Install one, or try again"}.`,
  );
  process.exitCode = isHook ? 0 : 1;
}

try {
  const child = spawn(findNode(isHook), process.argv.slice(1), { stdio: "inherit" });
  // A terminal sends Ctrl+C to both, and a second one would cut the child's tidying short.
  process.on("SIGINT", () => require("node:tty").isatty(0) || child.kill("SIGINT"));
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("error", fail).on("exit", (code, signal) => {
    process.exitCode = signal ? 128 + require("node:os").constants.signals[signal] : code;
  });
} catch (error) {
  fail(error);
}
