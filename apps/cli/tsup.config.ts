import { defineConfig, type Options } from "tsup";

const shared: Options = {
  target: "node22",
  minify: true,
  metafile: true,
  // `node:sqlite` has no other name.
  removeNodeProtocol: false,
  esbuildOptions(options) {
    // jsonc-parser's `main` is a UMD file whose imports cannot be bundled.
    options.mainFields = ["module", "main"];
  },
};

export default defineConfig([
  // Split, so that a command loads the MCP SDK or the prompts only if it uses them.
  {
    ...shared,
    entry: { lorepin: "src/main.ts" },
    format: "esm",
    splitting: true,
    outDir: "dist/cli",
    clean: true,
  },
  // CommonJS starts sooner. tsup cannot split it soundly, so the hook's two halves are two entries.
  {
    ...shared,
    entry: { "lorepin-hook": "src/hook.ts", "in-project": "src/hook-in-project.ts" },
    format: "cjs",
    outDir: "dist/hook",
    clean: true,
  },
]);
