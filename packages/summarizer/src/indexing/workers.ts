import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { LorepinError, oneLine } from "@lorepin/core-store";
import { workerFile } from "../assets.ts";
import { withoutOptimisers } from "../optimisers.ts";
import type { Analysis } from "./analysis.ts";
import type { Source } from "./sources.ts";

const MAX_THREADS = 4;
/** A thread has to start and warm up, which only pays for this much text, and only if a second works beside it. */
const BYTES_PER_THREAD = 3_000_000;

/** Left alone, each thread lets some 150 MB of garbage pile up between collections. */
const OPTIONS = {
  workerData: "lorepin-index",
  resourceLimits: { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 512 },
};

interface Thread {
  worker: Worker;
  waiting: Map<number, PromiseWithResolvers<Analysis>>;
}

/** Loaded by its path, so that a bundle holds no parser until one is needed. */
export async function analyseHere({ path, text }: Source): Promise<Analysis> {
  const worker: typeof import("./worker.ts") = createRequire(workerFile())(workerFile());
  using _ = withoutOptimisers(text.length);
  return await worker.analyse(path, text);
}

/** Threads that parse. Their memory, which WebAssembly never gives back, goes when they are closed. */
export class Workers {
  readonly size: number;
  #threads: Thread[] = [];
  #sent = 0;
  #unoptimised: Disposable | undefined;
  readonly #expectedBytes: number;

  constructor(expectedBytes: number) {
    this.#expectedBytes = expectedBytes;
    const wanted = Math.floor(expectedBytes / BYTES_PER_THREAD);
    this.size = wanted < 2 ? 0 : Math.min(MAX_THREADS, availableParallelism(), wanted);
  }

  analyse(source: Source): Promise<Analysis> {
    if (this.size === 0) return analyseHere(source);
    const { path, text } = source;
    const [idlest] = this.#threads.toSorted((a, b) => a.waiting.size - b.waiting.size);
    const { worker, waiting } =
      idlest && (idlest.waiting.size === 0 || this.#threads.length >= this.size) ? idlest : this.#start();
    const [id, result] = [this.#sent++, Promise.withResolvers<Analysis>()];
    waiting.set(id, result);
    worker.postMessage({ id, path, text });
    return result.promise.catch((cause) => {
      const hint =
        "Run the command again; if it fails at the same file, mark that linguist-generated in .gitattributes.";
      throw new LorepinError("UNEXPECTED", `A thread failed while indexing ${oneLine(path)} (${cause}).`, {
        hint,
        cause,
      });
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
    this.#unoptimised?.[Symbol.dispose]();
  }

  #start(): Thread {
    this.#unoptimised ??= withoutOptimisers(this.#expectedBytes);
    const thread: Thread = {
      worker: new Worker(workerFile(), OPTIONS),
      waiting: new Map(),
    };
    thread.worker.on("message", ({ id, analysis }) => {
      thread.waiting.get(id)?.resolve(analysis);
      thread.waiting.delete(id);
    });
    thread.worker.on("error", (error) => {
      this.#threads = this.#threads.filter((it) => it !== thread);
      for (const { reject } of thread.waiting.values()) reject(error);
    });
    this.#threads.push(thread);
    return thread;
  }
}
