import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI, type Folder } from "./sandbox.ts";

export interface Server extends AsyncDisposable {
  url: string;
  origin: string;
  port: number;
  token: string;
}

/** Starts `dashboard` or `mcp --http`, on any free port unless one is given, and waits until it listens. */
export async function startServer(folder: Folder, ...args: string[]): Promise<Server> {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.execPath, [CLI, ...args, ...port, "--json"], {
    cwd: folder.path,
    env: folder.env,
  });
  const ended = once(child, "close");
  let [stdout, stderr] = ["", ""];
  child.stderr.setEncoding("utf8").on("data", (more) => {
    stderr += more;
  });
  await new Promise<void>((resolve, reject) => {
    ended.then(() => reject(new Error(`It ended: ${stderr}`)), reject);
    child.stdout.setEncoding("utf8").on("data", (more) => {
      stdout += more;
      if (stdout.endsWith("\n}\n") && !JSON.parse(stdout).error) resolve();
    });
  });
  const said = JSON.parse(stdout);
  return {
    ...said,
    origin: new URL(said.url).origin,
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
    },
  };
}
