// The bundle of the two HTTP servers. It is handed their operations, and holds none of its own.
export { serveDashboard } from "@lorepin/dashboard";
export { keptToken, newToken, tokenIn } from "@lorepin/http";
export { MCP_PATH, serveOverHttp } from "@lorepin/mcp-server/http";
