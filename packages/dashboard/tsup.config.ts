import { defineConfig } from "tsup";

// The page. The chart library is a chunk of its own, which only the usage view loads.
export default defineConfig({
  entry: { main: "page/main.tsx", style: "page/styles/index.css" },
  tsconfig: "page/tsconfig.json",
  publicDir: "page/public",
  format: "esm",
  platform: "browser",
  target: "es2023",
  noExternal: [/./],
  minify: true,
  clean: true,
});
