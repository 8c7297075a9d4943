// Runs tests with their temporary folder on an exFAT disk, which ignores case as a Mac's does. Mounting it needs root.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

const root = join(import.meta.dirname, "../../..");
const { uid, gid } = userInfo();

function asRoot(program: string, ...args: string[]): string {
  const [file = "", ...words] = [...(uid === 0 ? [] : ["sudo"]), program, ...args];
  return execFileSync(file, words, { encoding: "utf8", stdio: ["inherit", "pipe", "inherit"] }).trim();
}

using cleanUp = new DisposableStack();
const folder = mkdtempSync(join(tmpdir(), "lorepin-disk-"));
cleanUp.defer(() => rmSync(folder, { recursive: true }));
const [image, disk] = [join(folder, "image"), join(folder, "disk")];
mkdirSync(disk);
writeFileSync(image, "");
truncateSync(image, 2 ** 29);
asRoot("mkfs.exfat", image);
const device = asRoot("losetup", "--find", "--show", image);
cleanUp.defer(() => asRoot("losetup", "--detach", device));
asRoot("mount.exfat-fuse", "-o", `uid=${uid},gid=${gid}`, device, disk);
cleanUp.defer(() => asRoot("umount", "--lazy", disk));

const vitest = [join(root, "node_modules/vitest/vitest.mjs"), "run", "--project=ignore-case"];
const env = { ...process.env, TMPDIR: disk };
const { status } = spawnSync(process.execPath, [...vitest, ...process.argv.slice(2)], {
  cwd: root,
  env,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
