import { join } from "node:path";
import type { Location } from "@lorepin/core-store";

/** The bare repository with a copy of the project's refs on the remote. It is encrypted like them. */
export const cacheFolder = ({ dataDir }: Location): string => join(dataDir, "remote.git");

/** The lock that a running sync holds. */
export const syncLockFile = ({ dataDir }: Location): string => join(dataDir, "remote.lock");

/** The lock that a background sync holds while it waits for its turn. */
export const waitLockFile = ({ dataDir }: Location): string => join(dataDir, "remote-wait.lock");
