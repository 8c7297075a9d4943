// The paths of helper programs. A bundle replaces this module with one of its own.
import { seccompHelper } from "./seccomp.ts";

export const seccompFile = (): string => seccompHelper(process.arch);
