// Names the npm package that holds Node for a machine. A checkout installs the same one, through .pnpmfile.cjs.
const USUAL_VERSION = "24.24.0";
/** The registry does not have every version for every machine. */
const VERSIONS = { "darwin arm64": "24.18.1", "darwin x64": "24.18.1", "win32 arm64": "26.7.0" };

exports.nodePackage = ({ platform, arch }) => ({
  name: `node-${platform === "darwin" && arch === "arm64" ? "bin-" : ""}${platform === "win32" ? "win" : platform}-${arch}`,
  version: VERSIONS[`${platform} ${arch}`] ?? USUAL_VERSION,
  program: platform === "win32" ? "bin/node.exe" : "bin/node",
});
