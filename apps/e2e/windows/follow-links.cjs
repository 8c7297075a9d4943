// Wine hides that pnpm's links are links, so Node would look for a package's dependencies in the wrong place.
// Windows' own call for a real path does follow them.
const fs = require("node:fs");
const { registerHooks, syncBuiltinESMExports } = require("node:module");
const { fileURLToPath, pathToFileURL } = require("node:url");

const { native } = fs.realpathSync;
fs.realpathSync = Object.assign((path, options) => native(path, options), { native });
syncBuiltinESMExports();

registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context);
    if (!found.url.startsWith("file:")) return found;
    return {
      ...found,
      url: pathToFileURL(native(fileURLToPath(found.url))).href + new URL(found.url).search,
    };
  },
});
