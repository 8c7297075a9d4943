interface Bundles {
  cues: typeof import("./cues.ts");
  daemon: typeof import("./daemon.ts");
  http: typeof import("./http.ts");
  mcp: typeof import("./mcp.ts");
  "hook-at-prompt": typeof import("./hook-at-prompt.ts");
  "hook-in-project": typeof import("./hook-in-project.ts");
  "read-guard": typeof import("./read-guard.ts");
}

/** Loads another bundle of this package. The path is computed, so that the bundler leaves it out of this one. */
export function sibling<Name extends keyof Bundles>(name: Name): Bundles[Name] {
  process.getBuiltinModule("node:module").enableCompileCache(`${__dirname}/../.cache`);
  return require(`${__dirname}/${name}.cjs`);
}
