// The packages that hold Node give `os` and `cpu` as strings. pnpm reads only lists, and would install them all.
const asList = (value) => (typeof value === "string" ? [value] : value);

exports.hooks = {
  readPackage: (manifest) => ({ ...manifest, os: asList(manifest.os), cpu: asList(manifest.cpu) }),
};
