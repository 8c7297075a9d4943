import { createRequire } from "node:module";
import type { Worker } from "node:worker_threads";
import { LorepinError } from "@lorepin/core-store";
import { announceWorkload, oneLine } from "@lorepin/core-store/internal";
import { workerFile } from "../assets.ts";
import type { FileAnalysis } from "./analysis.ts";
import type { SourceFile } from "./sources.ts";

const MAX_THREADS = 4;
/** A thread only repays its start-up time with this much text, and only if at least two run. */
const BYTES_PER_THREAD = 3_000_000;

/** Without these limits, each thread piles up about 150 MB of garbage between collections. */
const OPTIONS = {
  workerData: "lorepin-index",
  resourceLimits: { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 512 },
};

interface Thread {
  worker: Worker;
  waiting: Map<number, PromiseWithResolvers<FileAnalysis>>;
}

/** Analyses a file on this thread. The parser is loaded by path, which keeps it out of the caller's bundle. */
export async function analyseInProcess({ path, text }: SourceFile): Promise<FileAnalysis> {
  const worker: typeof import("./worker.ts") = createRequire(workerFile())(workerFile());
  using _ = announceWorkload("parsing", text.length);
  return await worker.analyse(path, text);
}

/** A pool of parser threads. Closing it frees their memory, which WebAssembly never releases otherwise. */
export class WorkerPool {
  readonly size: number;
  #threads: Thread[] = [];
  #sent = 0;
  #unoptimised: Disposable | undefined;
  readonly #expectedBytes: number;

  constructor(expectedBytes: number) {
    this.#expectedBytes = expectedBytes;
    const wanted = Math.floor(expectedBytes / BYTES_PER_THREAD);
    this.size =
      wanted < 2
        ? 0
        : Math.min(MAX_THREADS, process.getBuiltinModule("node:os").availableParallelism(), wanted);
  }

  analyse(source: SourceFile): Promise<FileAnalysis> {
    if (this.size === 0) return analyseInProcess(source);
    const { path, text } = source;
    const [idlest] = this.#threads.toSorted((a, b) => a.waiting.size - b.waiting.size);
    const { worker, waiting } =
      idlest && (idlest.waiting.size === 0 || this.#threads.length >= this.size) ? idlest : this.#start();
    const [id, result] = [this.#sent++, Promise.withResolvers<FileAnalysis>()];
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
    this.#unoptimised ??= announceWorkload("parsing", this.#expectedBytes);
    // It is loaded here, since most commands start no thread.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const thread: Thread = { worker: new Worker(workerFile(), OPTIONS), waiting: new Map() };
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
