// The daemon's bundle.

import type { Installation } from "@lorepin/core-store";
import { type DaemonOperations, daemonOperations } from "@lorepin/daemon";

export const operationsFor = (installation: Installation): DaemonOperations =>
  daemonOperations({ ...installation, bundle: __filename });
