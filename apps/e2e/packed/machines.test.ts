// What Lorepin and its build need from npm exists for each machine, and not only for the one that runs the tests.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { networkEnv, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";

const ROOT = join(import.meta.dirname, "../../..");
const { nodePackage } = createRequire(import.meta.url)(join(ROOT, "apps/cli/bin/node-package.cjs"));
const read = (file: string) => readFileSync(join(ROOT, file), "utf8");

const MACHINES = ["darwin", "linux", "win32"].flatMap((platform) =>
  ["arm64", "x64"].map((arch) => ({ platform, arch })),
);

test.each(MACHINES)(
  "npm has the Node that Lorepin fetches on $platform $arch, and a checkout uses the same",
  (machine) => {
    using box = new Sandbox();
    const { name, version, program } = nodePackage(machine);
    const { stdout, stderr } = box.with(networkEnv()).run("npm", ["view", `${name}@${version}`, "--json"]);
    // npm 12 prints a list.
    expect([JSON.parse(stdout)].flat(), stderr).toMatchObject([
      { os: machine.platform, cpu: machine.arch, bin: { node: program } },
    ]);
    const { importers } = parseAllDocuments(read("pnpm-lock.yaml")).at(-1).toJS();
    expect(importers["."].optionalDependencies[name].version).toBe(version);
  },
);

test.each(MACHINES)(
  "each native tool in the lockfile has a build for $platform $arch",
  ({ platform, arch }) => {
    const tools = parseAllDocuments(read("pnpm-lock.yaml")).flatMap((document) => {
      const { packages, snapshots } = document.toJS();
      // A native tool has its builds as optional dependencies, each for one processor.
      return Object.entries(snapshots)
        .map(([id, { optionalDependencies = {} }]) => ({
          name: id.replace(/(?<=.)@.*/, ""),
          builds: Object.entries(optionalDependencies)
            .map(([name, version]) => packages[`${name}@${version}`])
            .filter((it) => it?.os && it.cpu),
        }))
        .filter(({ builds }) => builds.length > 1);
    });
    expect(tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["esbuild", "pnpm", "turbo", "typescript"]),
    );
    const lacking = tools.filter(
      ({ builds }) => !builds.some(({ os, cpu }) => os.includes(platform) && cpu.includes(arch)),
    );
    // Only the collector's tests start workerd.
    expect(lacking.map(({ name }) => name)).toEqual(
      platform === "win32" && arch === "arm64" ? ["workerd"] : [],
    );
  },
);
