import { parentPort } from "node:worker_threads";
import { analyse } from "./analysis.ts";

parentPort?.on("message", async ({ id, path, text }: { id: number; path: string; text: string }) => {
  parentPort?.postMessage({ id, analysis: await analyse(path, text) });
});
