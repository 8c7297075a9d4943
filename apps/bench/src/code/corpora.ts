// The code-search corpora: released packages, fetched with each registry's own client and checked against the data's hashes.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

export interface Corpus {
  name: string;
  registry: keyof typeof FETCHERS;
  package: string;
  version: string;
  /** The folder inside the archive. */
  root: string;
  manifest: string;
}

export const readJsonLines = <Row>(file: string): Row[] =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function run(cwd: string, [command = "", ...args]: string[], env = {}): void {
  execFileSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "inherit"],
  });
}

const unpack = (folder: string, tool: string[]): void => run(folder, [...tool, ...readdirSync(folder)]);

/** Each leaves the archive's contents in an empty folder. */
const FETCHERS = {
  npm(folder: string, name: string, version: string): void {
    run(folder, ["npm", "pack", "--silent", `${name}@${version}`]);
    unpack(folder, ["tar", "xzf"]);
  },
  pypi(folder: string, name: string, version: string): void {
    run(folder, [
      "python3",
      "-m",
      "pip",
      "download",
      "--no-deps",
      "--no-binary",
      name,
      `${name}==${version}`,
    ]);
    unpack(folder, ["tar", "xzf"]);
  },
  go(folder: string, name: string, version: string): void {
    run(folder, ["go", "mod", "download", "-modcacherw", `${name}@${version}`], { GOMODCACHE: folder });
  },
  "crates.io"(folder: string, name: string, version: string): void {
    const manifest = `[package]\nname = "fetch"\nedition = "2021"\n[lib]\npath = "lib.rs"\n[workspace]\n[dependencies]\n`;
    writeFileSync(join(folder, "Cargo.toml"), `${manifest}${name} = "=${version}"\n`);
    run(folder, ["cargo", "vendor", "--quiet", "--versioned-dirs", "--no-delete", "."]);
  },
  maven(folder: string, name: string, version: string): void {
    const artifact = `-Dartifact=${name}:${version}:jar:sources`;
    run(folder, ["mvn", "--quiet", "--batch-mode", "dependency:copy", artifact, "-DoutputDirectory=."]);
    unpack(folder, ["jar", "xf"]);
  },
};

function fetchCorpus(data: string, corpus: Corpus, target: string): void {
  console.error(`Fetching ${corpus.package} ${corpus.version}.`);
  const scratch = `${target}.part`;
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(join(scratch, "archive"), { recursive: true });
  FETCHERS[corpus.registry](join(scratch, "archive"), corpus.package, corpus.version);
  for (const line of readFileSync(join(data, corpus.manifest), "utf8").trim().split("\n")) {
    const [hash, path] = [line.slice(0, 64), line.slice(66)];
    const source = join(scratch, "archive", corpus.root, path);
    if (createHash("sha256").update(readFileSync(source)).digest("hex") !== hash)
      throw new Error(`${path} of ${corpus.name} is not the file that the queries were labelled on.`);
    cpSync(source, join(scratch, "files", path));
  }
  renameSync(join(scratch, "files"), target);
  rmSync(scratch, { recursive: true });
}

/** Makes sure that `cache` has a folder for each corpus of `data`. */
export function fetchCorpora(data: string, cache: string): Corpus[] {
  const corpora: Corpus[] = JSON.parse(readFileSync(join(data, "corpora.json"), "utf8"));
  for (const corpus of corpora) {
    const target = join(cache, corpus.name);
    if (!existsSync(target)) fetchCorpus(data, corpus, target);
  }
  return corpora;
}
