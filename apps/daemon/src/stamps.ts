// An idle daemon opens no database and starts no process. It only compares stamps.
import { join } from "node:path";
import type { Location } from "@lorepin/core-store";
import { fileStamp } from "@lorepin/core-store/internal";

export const configStamp = ({ root }: Location): string => fileStamp(join(root, ".lorepin", "config.json"));
