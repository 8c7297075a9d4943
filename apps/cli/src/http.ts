// The bundle of the two HTTP servers. It is handed their features, and holds none of its own.
import { serveDashboard } from "@lorepin/dashboard";
import { newToken, persistentToken, tokenFromEnv } from "@lorepin/http";
import { MCP_PATH, serveOverHttp } from "@lorepin/mcp-server/http";

export { MCP_PATH, newToken, persistentToken, serveDashboard, serveOverHttp, tokenFromEnv };
