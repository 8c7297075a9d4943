import { parentPort, workerData } from "node:worker_threads";
import { analyse } from "./analysis.ts";

// A small job is done without a thread, by this same module.
export { analyse };

if (workerData === "lorepin-index") {
  parentPort?.on("message", async ({ id, path, text }: { id: number; path: string; text: string }) => {
    parentPort?.postMessage({ id, analysis: await analyse(path, text) });
  });
}
