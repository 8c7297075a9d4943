export { type DaemonOperations, daemonOperations } from "./operations.ts";
