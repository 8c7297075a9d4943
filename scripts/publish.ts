// Publishes each tarball in dist/ whose version npm does not have yet.
import { execFileSync, spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";

for (const file of globSync(join(import.meta.dirname, "../dist/**/*.tgz"))) {
  const { name, version } = JSON.parse(
    execFileSync("tar", ["-xzOf", file, "package/package.json"], { encoding: "utf8" }),
  );
  if (spawnSync("npm", ["view", `${name}@${version}`, "version"], { encoding: "utf8" }).stdout.trim())
    continue;
  execFileSync("npm", ["publish", file, "--access", "public"], { stdio: "inherit" });
}
