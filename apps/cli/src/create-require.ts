// Stands in for web-tree-sitter's `import("module")`, which would start the loader of ES modules for this alone.
export const { createRequire } = process.getBuiltinModule("node:module");
