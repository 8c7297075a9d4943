// Makes dist/lorepin.vsix: the extension, with the command line's bundles and the config's schema inside.
import { cpSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { configSchema } from "@lorepin/workflows/config-schema";
import { createVSIX } from "@vscode/vsce";

/** The extension starts no agent, and the list of what was bundled is for tests. */
const LEFT_OUT = /seccomp|metafile/;

const cli = dirname(createRequire(import.meta.url).resolve("lorepin/package.json"));
for (const name of ["bin", "dist"])
  cpSync(join(cli, name), join("dist/cli", name), {
    recursive: true,
    filter: (path) => !LEFT_OUT.test(path.slice(cli.length)),
  });
writeFileSync("dist/config.schema.json", JSON.stringify(configSchema()));
await createVSIX({ packagePath: "dist/lorepin.vsix", dependencies: false, allowMissingRepository: true });
