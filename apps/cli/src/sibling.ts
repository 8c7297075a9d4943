import { requireWithCache } from "./bytecode-cache.ts";

interface Bundles {
  cues: typeof import("./cues.ts");
  daemon: typeof import("./daemon.ts");
  http: typeof import("./http.ts");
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

/**
 * Runs `work` with a bundle. Each task, such as a type of event, calls other functions and has its own bytecode cache.
 * `work` may return which variant of the task it ran.
 */
export async function withCachedBundle<Bundle>(
  name: string,
  task: string,
  work: (bundle: Bundle) => Promise<unknown>,
): Promise<void> {
  const [file, folder] = [`${__dirname}/${name}.cjs`, useCompileCache()];
  if (!folder) return void (await work(require(file)));
  const bundle = requireWithCache(file, `${folder}/lorepin-${task}.bytecode`);
  bundle.save(String(await work(bundle.exports as Bundle)));
}

export const withHookBundle = <Name extends "cues" | "hook-at-prompt" | "hook-in-project">(
  name: Name,
  eventType: string,
  work: (bundle: Bundles[Name]) => Promise<void>,
): Promise<void> => withCachedBundle(name, eventType, work);
