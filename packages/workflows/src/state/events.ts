import * as plain from "@lorepin/core-store/operations/events";
import { afterGit } from "../after-git.ts";

export const activity = afterGit(plain.activity);
export const log = afterGit(plain.log);
