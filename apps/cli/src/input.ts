const STDIN_MS = 700;
const MAX_INPUT = 32 * 1024 * 1024;

/** Returns what has arrived on standard input within the time limit, since a client may never close the pipe. */
export function readInput(): Promise<string> {
  return new Promise((resolve, reject) => {
    let input = "";
    const finish = (): void => {
      clearTimeout(timer);
      process.stdin.destroy();
      resolve(input);
    };
    // On a busy machine the timer may fire before waiting input is read. `setImmediate` lets that be read first.
    const timer = setTimeout(() => setImmediate(finish), STDIN_MS);
    process.stdin.setEncoding("utf8").on("end", finish).on("error", reject);
    process.stdin.on("data", (chunk) => {
      input += chunk;
      if (input.length <= MAX_INPUT) return;
      reject(new Error("the hook's input was over 32 MB"));
      finish();
    });
  });
}
