import { mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { defineConfig, type Options } from "tsup";
import { asciiOnly, onlyParts, skipIndexFiles, writeMetafile } from "./bundle-plugins.ts";

const libraryOf = (owner: string, name: string): string =>
  createRequire(resolve(`../../packages/${owner}/package.json`)).resolve(name);

/** What is large, and most runs do without. Left inside a bundle, it would be read at every start. */
const APART = [
  { name: "age", imported: "./age.ts", file: "../../packages/import-export/src/remote/age.ts" },
  { name: "anthropic", imported: "./anthropic.ts", file: "../../packages/llm/src/anthropic.ts" },
  {
    name: "markdown",
    imported: "../outline/markdown.ts",
    file: "../../packages/summarizer/src/outline/markdown.ts",
  },
  {
    name: "sandbox-runtime",
    imported: "./sandbox-runtime.ts",
    file: "../../packages/dispatch-engine/src/isolation/sandbox-runtime.ts",
  },
  { name: "otlp", imported: "./otlp.ts", file: "../../packages/telemetry/src/usage/otlp.ts" },
  { name: "yaml", imported: "yaml", file: libraryOf("notes", "yaml") },
  {
    name: "secretlint",
    imported: "@secretlint/secretlint-rule-preset-recommend",
    file: libraryOf("core-store", "@secretlint/secretlint-rule-preset-recommend"),
  },
];

// CommonJS starts sooner than ES modules, but tsup cannot split it soundly. So each way in is a bundle of its
// own, holding only what it needs, and one reaches another through `sibling`.
const bundles = (name: string, parts: RegExp, entry: Record<string, string>): Options => ({
  entry,
  format: "cjs",
  target: "node22",
  // A profile needs the names of functions.
  minify: !process.env.READABLE,
  // `node:sqlite` has no other name.
  removeNodeProtocol: false,
  plugins: [asciiOnly],
  esbuildPlugins: [
    skipIndexFiles,
    onlyParts(parts),
    writeMetafile(name),
    {
      name: "apart",
      setup: (build) =>
        build.onResolve({ filter: /age\.ts|anthropic|markdown|otlp|sandbox|yaml|secretlint/ }, ({ path }) => {
          const apart = APART.find(({ imported }) => imported === path);
          return apart && { path: `./${apart.name}.cjs`, external: true, sideEffects: false };
        }),
    },
    {
      name: "module-inside",
      setup: (build) =>
        build.onResolve({ filter: /^module$/ }, ({ kind }) =>
          kind === "dynamic-import" ? { path: resolve("src/create-require.ts") } : undefined,
        ),
    },
    {
      name: "assets-beside",
      setup: (build) =>
        build.onResolve({ filter: /^\.\.\/assets\.ts$/ }, () => ({ path: resolve("src/assets.ts") })),
    },
  ],
  esbuildOptions(options) {
    // jsonc-parser's `main` is a UMD file whose imports cannot be bundled.
    options.mainFields = ["module", "main"];
    // The same exports. Under its second name, esbuild would use the lazily loaded zod without starting it.
    options.alias = { "zod/v4": "zod" };
    // Cached bytecode cannot run `import()`, and `require` loads ES modules too.
    options.supported = { "dynamic-import": false };
    // web-tree-sitter makes a `require` from it, and CommonJS has no `import.meta`.
    options.define = { "import.meta.url": "__filename" };
  },
});

// The builds run side by side, so none of them can empty the folder.
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

export default defineConfig([
  bundles("commands", /(?<!(?:prompt|subagent|before-tool)-cues)\.ts$/, {
    lorepin: "src/main.ts",
    mcp: "src/mcp.ts",
    editor: "src/editor.ts",
    http: "src/http.ts",
    "index-worker": "../../packages/summarizer/src/indexing/worker.ts",
    fingerprints: "../../packages/summarizer/src/anchors/fingerprints.ts",
    ...Object.fromEntries(APART.map(({ name, file }) => [name, file])),
  }),
  bundles("session-hook", /^\.\/(?:brief|erase)\.ts$/, { "hook-in-project": "src/hook-in-project.ts" }),
  bundles("prompt-hook", /\/prompt-cues\.ts$/, { "hook-at-prompt": "src/hook-at-prompt.ts" }),
  bundles("tool-hook", /\/(?:subagent|before-tool)-cues\.ts$/, { cues: "src/cues.ts" }),
  bundles("served-hooks", /\/(?:prompt|subagent|before-tool)-cues\.ts$/, {
    "hook-worker": "src/hook-worker.ts",
  }),
  // These need the features' schemas and settings, and none of their other parts.
  bundles("schemas-only", /^$/, {
    "lorepin-hook": "src/hook.ts",
    "read-guard": "src/read-guard.ts",
    daemon: "src/daemon.ts",
    "cached-start": "src/cached-start.ts",
  }),
]);
