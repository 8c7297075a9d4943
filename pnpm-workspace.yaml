packages: ["packages/*", "apps/*"]
updateNotifier: false
# Stops the engine warnings when pnpm itself starts under an older Node.
nodeVersion: 24.24.0
allowBuilds:
  { pnpm: true, esbuild: false, sharp: false, workerd: false, "@vscode/vsce-sign": false, keytar: false }
catalog:
  "@hono/node-server": 2.2.0
  age-encryption: 0.3.1
  atomically: 2.1.1
  hono: 5.0.6
  jsonc-parser: 3.3.1
  marked: 18.4.5
  yaml: 2.9.1
  zod: 4.6.7
