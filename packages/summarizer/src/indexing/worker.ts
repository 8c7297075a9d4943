import { parentPort, workerData } from "node:worker_threads";
import { analyse } from "./analysis.ts";

// Small jobs load this module on the main thread and call `analyse` directly.
export { analyse };

if (workerData === "lorepin-index") {
  parentPort?.on("message", async ({ id, path, text }: { id: number; path: string; text: string }) => {
    parentPort?.postMessage({ id, analysis: await analyse(path, text) });
  });
}
