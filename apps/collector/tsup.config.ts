import { defineConfig } from "tsup";

// One file with all that it needs, so that what is tested is what is deployed.
export default defineConfig({
  entry: ["src/worker.ts"],
  format: "esm",
  platform: "browser",
  noExternal: [/./],
  clean: true,
});
