// Publishes each tarball in dist/ whose version npm does not have yet. Its arguments, such as --dry-run, go to npm.
// It imports no package, so that the job which may publish runs nobody else's code.
import { execFileSync, spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";

function isPublished(id: string): boolean {
  const { status, stdout, stderr } = spawnSync("npm", ["view", id, "version"], { encoding: "utf8" });
  if (status !== 0 && !stderr.includes("E404")) throw new Error(`npm could not look ${id} up.\n${stderr}`);
  return stdout.trim() !== "";
}

const files = globSync(join(import.meta.dirname, "../dist/**/*.tgz"));
if (files.length === 0) throw new Error("There is nothing to publish. Run `npm run pack` first.");
for (const file of files) {
  const { name, version } = JSON.parse(
    execFileSync("tar", ["-xzOf", file, "package/package.json"], { encoding: "utf8" }),
  );
  if (isPublished(`${name}@${version}`)) console.log(`${name}@${version} is published already.`);
  else
    execFileSync("npm", ["publish", file, "--access", "public", ...process.argv.slice(2)], {
      stdio: "inherit",
    });
}
