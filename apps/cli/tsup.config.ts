import { resolve } from "node:path";
import { defineConfig } from "tsup";

// CommonJS starts sooner than ES modules, but tsup cannot split it soundly. So each way in is a bundle of its
// own, holding only what it needs, and one reaches another through `sibling`.
export default defineConfig({
  entry: {
    lorepin: "src/main.ts",
    mcp: "src/mcp.ts",
    "lorepin-hook": "src/hook.ts",
    "hook-in-project": "src/hook-in-project.ts",
    "read-guard": "src/read-guard.ts",
    "index-worker": "../../packages/summarizer/src/indexing/worker.ts",
    cues: "src/cues.ts",
    prints: "../../packages/summarizer/src/anchors/prints.ts",
    anthropic: "../../packages/llm/src/anthropic.ts",
  },
  format: "cjs",
  target: "node22",
  clean: true,
  minify: true,
  metafile: true,
  // `node:sqlite` has no other name.
  removeNodeProtocol: false,
  esbuildPlugins: [
    {
      // Left inside, the SDK would be a third of what every command has to read.
      name: "anthropic-apart",
      setup: (build) =>
        build.onResolve({ filter: /^\.\/anthropic\.ts$/ }, () => ({
          path: "./anthropic.cjs",
          external: true,
        })),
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
    // web-tree-sitter makes a `require` from it, and CommonJS has no `import.meta`.
    options.define = { "import.meta.url": "__filename" };
  },
});
