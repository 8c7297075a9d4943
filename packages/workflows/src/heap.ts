const LARGE_BYTES = 32 * 1024 * 1024;

/**
 * Reading holds one line at a time, but V8 lets some 150 MB of garbage pile up behind it before collecting.
 * This makes it collect sooner, at the cost of a tenth of the speed, so it is only done for a large backlog.
 */
export function keepHeapSmallFor(bytes: number): void {
  if (bytes > LARGE_BYTES) process.getBuiltinModule("node:v8").setFlagsFromString("--optimize-for-size");
}
