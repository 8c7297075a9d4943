// Leaves all that is released in dist/: the command line's tarball, the extension, and the libraries in dist/libraries.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";

interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  exports?: Record<string, string>;
  dependencies?: Record<string, string>;
}

const ROOT = join(import.meta.dirname, "..");
const OUT = join(ROOT, "dist");

const manifestOf = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function run(program: string, args: string[], cwd: string): void {
  execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2], shell: process.platform === "win32" });
}

/** `fill` puts the files into a folder of their own, where the manifest has what a registry needs and no more. */
async function pack(source: string, to: string, fill: (stage: string) => object): Promise<void> {
  const stage = mkdtempSync(join(tmpdir(), "lorepin-pack-"));
  try {
    const { dependencies = {}, ...own } = manifestOf(source);
    const versions = Object.keys(dependencies).map((name) => [
      name,
      // Users hand in schemas of their own, which must be of the same copy of zod.
      (name === "zod" ? "^" : "") + manifestOf(join(source, "node_modules", name)).version,
    ]);
    const unpublished = { scripts: undefined, devDependencies: undefined, publishConfig: undefined };
    const manifest = { ...own, ...unpublished, dependencies: Object.fromEntries(versions), ...fill(stage) };
    writeFileSync(join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    cpSync(join(ROOT, "LICENSE"), join(stage, "LICENSE"));
    const { messages: found, pkg } = await publint({ pkgDir: stage, level: "warning", pack: false });
    // publint guesses a file's format from its text, and the bundles hold the source of the clients' plugins as strings.
    const messages = found.filter(({ code }) => code !== "FILE_INVALID_EXPLICIT_FORMAT");
    if (messages.length > 0)
      throw new Error(`${own.name}: ${messages.map((it) => formatMessage(it, pkg)).join("\n")}`);
    mkdirSync(to, { recursive: true });
    run("npm", ["pack", "--silent", "--pack-destination", to], stage);
  } finally {
    rmSync(stage, { recursive: true });
  }
}

function library(source: string, stage: string): object {
  const emit = [
    "--noEmit",
    "false",
    "--declaration",
    "--rewriteRelativeImportExtensions",
    "--rootDir",
    "src",
  ];
  run(join(ROOT, "node_modules/.bin/tsc"), [...emit, "--outDir", join(stage, "lib")], source);
  // Besides what is compiled: sources that are JavaScript already, and the dashboard's page.
  for (const file of globSync("**/*.{cjs,cts}", { cwd: join(source, "src") }))
    cpSync(join(source, "src", file), join(stage, "lib", file));
  for (const name of ["README.md", "dist"])
    if (existsSync(join(source, name))) cpSync(join(source, name), join(stage, name), { recursive: true });
  const exports = Object.entries(manifestOf(source).exports ?? {}).map(([name, file]) => {
    const base = file.replace(/^\.\/src\/(.*)\.ts$/, "./lib/$1");
    return [name, { types: `${base}.d.ts`, default: `${base}.js` }];
  });
  return {
    exports: Object.fromEntries(exports),
    files: ["lib", "dist"],
    engines: { node: "^22.16 || >=24" },
  };
}

const [cli, extension] = [join(ROOT, "apps/cli"), join(ROOT, "apps/vscode")];
for (const file of globSync(["*.tgz", "*.vsix", "libraries/*.tgz"], { cwd: OUT })) rmSync(join(OUT, file));
await pack(cli, OUT, (stage) => {
  for (const name of ["bin", "dist"]) cpSync(join(cli, name), join(stage, name), { recursive: true });
  cpSync(join(ROOT, "README.md"), join(stage, "README.md"));
  return {};
});
cpSync(join(extension, "dist/lorepin.vsix"), join(OUT, `lorepin-${manifestOf(extension).version}.vsix`));
for (const source of globSync(join(ROOT, "packages/*")))
  if (!manifestOf(source).private)
    await pack(source, join(OUT, "libraries"), (stage) => library(source, stage));
