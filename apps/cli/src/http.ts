// The bundle of the two HTTP servers. The caller passes the features in, so none is bundled here.
export { serveDashboard } from "@lorepin/dashboard";
export { newToken, persistentToken, tokenFromEnv } from "@lorepin/http";
export { MCP_PATH, serveOverHttp } from "@lorepin/mcp-server/http";
