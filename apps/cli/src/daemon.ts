// The daemon's bundle.
export { daemonOperations } from "@lorepin/daemon";
