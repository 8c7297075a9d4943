import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/extension.ts"],
  format: "cjs",
  target: "node22",
  external: ["vscode"],
  clean: true,
  metafile: true,
  esbuildOptions(options) {
    // jsonc-parser's `main` is a UMD file whose imports cannot be bundled.
    options.mainFields = ["module", "main"];
  },
});
