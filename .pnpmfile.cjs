const { nodePackage } = require("./apps/cli/bin/node-package.cjs");

// The workspace's own Node. If package.json listed it, each install from the git URL would include a copy.
const NODES = ["darwin", "linux", "win32"]
  .flatMap((platform) => ["arm64", "x64"].map((arch) => nodePackage({ platform, arch })))
  .map(({ name, version }) => [name, version]);

// The packages that hold Node give `os` and `cpu` as strings. pnpm reads only lists, and would install them all.
const asList = (value) => (typeof value === "string" ? [value] : value);

exports.hooks = {
  readPackage(manifest) {
    const isRoot = manifest.name === "lorepin" && manifest.private;
    if (isRoot) return { ...manifest, optionalDependencies: Object.fromEntries(NODES) };
    return { ...manifest, os: asList(manifest.os), cpu: asList(manifest.cpu) };
  },
};
