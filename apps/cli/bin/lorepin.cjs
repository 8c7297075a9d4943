#!/usr/bin/env node
// Runs on any Node, and makes sure that the bundle gets one whose `node:sqlite` has FTS5.
const [major, minor] = process.versions.node.split(".").map(Number);

const isNewEnough = major >= 24 || (major === 22 && minor >= 16);

if (isNewEnough && process.argv[2] === "hook") {
  // What a project's committed settings and the plugin run, since they can name no path.
  process.argv.splice(2, 1);
  require("../dist/lorepin-hook.cjs");
} else if (isNewEnough) {
  // Kept with the package, so that it goes when that does. In a read-only folder Node does without.
  require("node:module").enableCompileCache(`${__dirname}/../.cache`);
  // The server needs no command line for the two ways that clients start it, and the extension ships none.
  const [command, option, folder, ...rest] = process.argv.slice(2);
  const name = command === "-C" ? folder : command;
  const isFolderFixed = option === "-C" && rest.length === 0 && require("node:fs").existsSync(folder);
  if (command === "mcp" && (option === undefined || isFolderFixed))
    require("../dist/cached-start.cjs").serve({
      cwd: require("node:path").resolve(folder ?? "."),
      env: process.env,
      isFolderFixed,
    });
  else require("../dist/cached-start.cjs").run(name);
} else {
  require("./private-node.cjs");
}
