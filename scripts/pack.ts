// Leaves all that is released in dist/: the command line's tarball, the extension, and the libraries in dist/libraries.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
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
const [CLI, EXTENSION] = [join(ROOT, "apps/cli"), join(ROOT, "apps/vscode")];

const manifestOf = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** npm accepts a release's provenance only if the package names the repository that built it. */
function repositoryOf(source: string): object | undefined {
  const { GITHUB_SERVER_URL: server = "https://github.com", GITHUB_REPOSITORY: name } = process.env;
  // The command line has the root's README, whose links start there.
  const directory = source === CLI ? undefined : `packages/${basename(source)}`;
  return name ? { type: "git", url: `git+${server}/${name}.git`, directory } : undefined;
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
    const manifest = {
      ...own,
      ...unpublished,
      repository: repositoryOf(source),
      dependencies: Object.fromEntries(versions),
      ...fill(stage),
    };
    writeFileSync(join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    cpSync(join(ROOT, "LICENSE"), join(stage, "LICENSE"));
    const { messages: found, pkg } = await publint({ pkgDir: stage, level: "warning", pack: false });
    // publint guesses a file's format from its text, and the bundles hold the source of the clients' plugins as strings.
    const messages = found.filter(({ code }) => code !== "FILE_INVALID_EXPLICIT_FORMAT");
    if (messages.length > 0)
      throw new Error(`${own.name}: ${messages.map((it) => formatMessage(it, pkg)).join("\n")}`);
    // On Windows npm needs a shell, which would split a path at its spaces.
    execSync("npm pack --loglevel=error", { cwd: stage, stdio: ["ignore", "ignore", 2] });
    for (const file of globSync("*.tgz", { cwd: stage })) cpSync(join(stage, file), join(to, file));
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
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, ...emit, "--outDir", join(stage, "lib")], {
    cwd: source,
    stdio: ["ignore", 2, 2],
  });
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

for (const file of globSync(["*.tgz", "*.vsix", "libraries/*.tgz"], { cwd: OUT })) rmSync(join(OUT, file));
await pack(CLI, OUT, (stage) => {
  for (const name of ["bin", "dist"]) cpSync(join(CLI, name), join(stage, name), { recursive: true });
  for (const name of ["README.md", "CHANGELOG.md"]) cpSync(join(ROOT, name), join(stage, name));
  return {};
});
cpSync(join(EXTENSION, "dist/lorepin.vsix"), join(OUT, `lorepin-${manifestOf(EXTENSION).version}.vsix`));
for (const source of globSync(join(ROOT, "packages/*")))
  if (!manifestOf(source).private)
    await pack(source, join(OUT, "libraries"), (stage) => library(source, stage));
console.error(
  `Packed. To install the command: npm install --global ./dist/lorepin-${manifestOf(CLI).version}.tgz`,
);
