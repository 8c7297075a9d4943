// WAL needs all processes to share the memory of one mapped file. Network shares and the folders that a virtual
// machine or a container shares with its host do not give that, and there a WAL database corrupts or locks up.
import { realpathSync, statfsSync } from "node:fs";

/** What Linux's `statfs` calls the file systems of a local disk or of memory. Any other one is not trusted. */
const LOCAL_ON_LINUX = {
  ext: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  zfs: 0x2fc12fc1,
  f2fs: 0xf2f52010,
  bcachefs: 0xca451a4e,
  overlay: 0x794c7630,
  ecryptfs: 0xf15f,
  tmpfs: 0x01021994,
};

export function supportsWal(folder: string): boolean {
  // A mapped drive's real path is that of its share, and so is a path into WSL.
  if (process.platform === "win32") return !realpathSync.native(folder).startsWith("\\\\");
  const { type } = statfsSync(folder);
  // Other systems number their file systems as they load them, so the one that they started from is the measure.
  if (process.platform !== "linux") return type === statfsSync("/").type;
  return Object.values(LOCAL_ON_LINUX).includes(type >>> 0);
}
