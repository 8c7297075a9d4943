// Connects to SQLite files, also on read-only and shared file systems.
import { accessSync, constants, existsSync, realpathSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { storeStamp } from "../files/paths.ts";
import { storeBusy } from "./store-errors.ts";

const COPY_ATTEMPTS = 5;

/** Opens any SQLite file, without the checks that `Store` makes. */
export function connectSqlite(file: string, options: { readOnly?: boolean } = {}): DatabaseSync {
  // Node 22 announces on stderr that the module is experimental, at the moment it is loaded.
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  const sqlite = process.getBuiltinModule("node:sqlite");
  process.emitWarning = emitWarning;
  return new sqlite.DatabaseSync(file, options);
}

/** Whether this process may not write to a path, or may not create it if it does not exist. */
export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return false;
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" && dirname(path) !== path) return isReadOnly(dirname(path));
    return ["EROFS", "EACCES", "EPERM"].includes(code);
  }
}

/** Returns false if the file was written meanwhile, since the copy may then be inconsistent. */
function copyInto(memory: string, file: string, busyTimeoutMs: number): boolean {
  const before = storeStamp(file);
  // SQLite cannot open a WAL database whose log it cannot create, unless it is told that the file never changes.
  const isUnlocked = !existsSync(`${file}-wal`) && !existsSync(`${file}-journal`);
  // A backup may have the log without its index, which SQLite then builds in memory if it takes no locks.
  const lacksIndex = existsSync(`${file}-wal`) && !existsSync(`${file}-shm`);
  const { pathToFileURL } = process.getBuiltinModule("node:url");
  const query =
    lacksIndex && process.platform !== "win32" ? "vfs=unix-none" : `immutable=${Number(isUnlocked)}`;
  try {
    using source = connectSqlite(`${pathToFileURL(file)}?${query}`, { readOnly: true });
    if (lacksIndex) source.exec("PRAGMA locking_mode = EXCLUSIVE");
    source.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}; PRAGMA temp_store = MEMORY`);
    source.prepare("VACUUM INTO ?").run(memory);
    return !(isUnlocked || lacksIndex) || storeStamp(file) === before;
  } catch (error) {
    if (storeStamp(file) !== before || (!isUnlocked && !existsSync(`${file}-wal`))) return false;
    throw error;
  }
}

/** A private copy of a database, in memory. It needs no writable folder and leaves nothing behind. */
export function connectToCopy(file: string, busyTimeoutMs: number): DatabaseSync {
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    // All threads of a process share these names, and the database lasts for as long as a connection to it does.
    const memory = `file:/lorepin-${Math.random()}?vfs=memdb`;
    using _holder = connectSqlite(memory);
    if (copyInto(memory, file, busyTimeoutMs)) return connectSqlite(memory);
  }
  throw storeBusy(file);
}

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

/**
 * WAL needs all processes to share the memory of one mapped file. Network shares, and the folders that a container or
 * a virtual machine shares with its host, cannot do that. A WAL database gets corrupted or locks up there.
 */
export function supportsWal(folder: string): boolean {
  // A mapped drive's real path is that of its share, and so is a path into WSL.
  if (process.platform === "win32") return !realpathSync.native(folder).startsWith("\\\\");
  const { type } = statfsSync(folder);
  // Other systems have no fixed type numbers, so the folder's type is compared with that of the root.
  if (process.platform !== "linux") return type === statfsSync("/").type;
  return Object.values(LOCAL_ON_LINUX).includes(type >>> 0);
}
