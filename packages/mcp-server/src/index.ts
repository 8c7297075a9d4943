export { createServer, type ServerOptions, serveOverStdio } from "./server.ts";
