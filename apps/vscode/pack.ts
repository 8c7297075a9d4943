// Makes dist/lorepin.vsix: the extension, with the command line's bundles and the config's schema inside.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { noticesFor } from "lorepin/notices.ts";

/** The extension needs no command line, hook or agent loop, and the lists of what was bundled are for tests. */
const LEFT_OUT = /dist.(?:lorepin|hook|cues|read-guard|sandbox|seccomp|metafile)/;

const cli = dirname(createRequire(import.meta.url).resolve("lorepin/package.json"));
for (const name of ["bin", "dist"])
  cpSync(join(cli, name), join("dist/cli", name), {
    recursive: true,
    filter: (path) => !LEFT_OUT.test(path.slice(cli.length)),
  });
cpSync(join(cli, "dist/config.schema.json"), "dist/config.schema.json");
const { inputs } = JSON.parse(readFileSync("dist/metafile-cjs.json", "utf8"));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(Object.keys(inputs)));
await createVSIX({ packagePath: "dist/lorepin.vsix", dependencies: false, allowMissingRepository: true });
