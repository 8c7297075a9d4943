import { defineConfig } from "tsup";

// The page. Most views, and the libraries for charts and Markdown, are chunks that load when they are needed.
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
