// A library must not tune its host's JavaScript engine. It announces heavy work instead, which an app may tune for.

/** It is told what begins, and how many bytes that is. What it returns is disposed of when the work ends. */
export type WorkloadListener = (kind: "parsing" | "transcripts", bytes: number) => Disposable | undefined;

let listener: WorkloadListener | undefined;

/** Sets the process's one listener. */
export function onWorkload(given: WorkloadListener): void {
  listener = given;
}

/** Announces heavy work. Dispose of the result when the work ends. */
export const announceWorkload: WorkloadListener = (kind, bytes) => listener?.(kind, bytes);
