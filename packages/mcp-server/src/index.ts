export { createServer, type McpServerOptions, serveOverStdio } from "./server.ts";
