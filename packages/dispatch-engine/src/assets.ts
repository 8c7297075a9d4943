// Files that are run by their path. A bundle puts a module of its own in this one's place.
import { seccompHelper } from "./seccomp.ts";

export const seccompFile = (): string => seccompHelper(process.arch);
