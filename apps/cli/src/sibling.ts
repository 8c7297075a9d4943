import { requireWithCache } from "./bytecode-cache.ts";

interface Bundles {
  cues: typeof import("./cues.ts");
  daemon: typeof import("./daemon.ts");
  http: typeof import("./http.ts");
  lorepin: typeof import("./main.ts");
  mcp: typeof import("./mcp.ts");
  "hook-at-prompt": typeof import("./hook-at-prompt.ts");
  "hook-in-project": typeof import("./hook-in-project.ts");
  "read-guard": typeof import("./read-guard.ts");
}

/** Turns on Node's compile cache and returns its folder, which a read-only package does not get. */
function useCompileCache(): string | undefined {
  const { enableCompileCache, getCompileCacheDir } = process.getBuiltinModule("node:module");
  enableCompileCache(`${__dirname}/../.cache`);
  return getCompileCacheDir();
}

/** Loads another bundle of this package. The path is computed, so that the bundler leaves it out of this one. */
export function sibling<Name extends keyof Bundles>(name: Name): Bundles[Name] {
  useCompileCache();
  return require(`${__dirname}/${name}.cjs`);
}

/** Runs `work` with a bundle. Each type of event, and each command, calls other functions and so has its own bytecode cache. */
export async function withCachedBundle<
  Name extends "cues" | "hook-at-prompt" | "hook-in-project" | "lorepin",
>(name: Name, task: string, work: (bundle: Bundles[Name]) => Promise<void>): Promise<void> {
  const folder = useCompileCache();
  if (!folder) return work(sibling(name));
  const bundle = requireWithCache(`${__dirname}/${name}.cjs`, `${folder}/lorepin-${task}.bytecode`);
  await work(bundle.exports as Bundles[Name]);
  bundle.save();
}
