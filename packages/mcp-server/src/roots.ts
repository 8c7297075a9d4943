// The folders that the client has open. Some clients start a server in none of them.
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type Root,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";

const TIMEOUT_MS = 3000;

/** The protocol has only file URLs, but some clients send paths. */
const rootsResult = z.object({ roots: z.array(z.object({ uri: z.string() })) });

function folderOf({ uri }: Root): string[] {
  try {
    return [isAbsolute(uri) ? uri : fileURLToPath(uri)];
  } catch {
    // It names no folder of this machine.
    return [];
  }
}

export class ClientRoots {
  readonly #server: McpServer["server"];
  #known: Promise<string[]> | undefined;

  constructor({ server }: McpServer) {
    this.#server = server;
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      this.#known = undefined;
    });
  }

  /**
   * Since the protocol of July 2026 a server cannot ask: it answers a call with the question, and is called again.
   * That can fail the call, so it is only done if `areNeeded`: the working directory is in no project.
   */
  async list({ mcpReq }: ServerContext, areNeeded: () => boolean): Promise<string[] | InputRequiredResult> {
    if (mcpReq.envelope) {
      const offered = Reflect.get(mcpReq.envelope, "io.modelcontextprotocol/clientCapabilities")?.roots;
      const given = inputResponse(mcpReq.inputResponses, "roots");
      if (given.kind === "roots") return given.roots.flatMap(folderOf);
      const asks = offered && !mcpReq.inputResponses && areNeeded();
      return asks ? inputRequired({ inputRequests: { roots: inputRequired.listRoots() } }) : [];
    }
    if (!this.#server.getClientCapabilities()?.roots) return [];
    this.#known ??= this.#server.request({ method: "roots/list" }, rootsResult, { timeout: TIMEOUT_MS }).then(
      ({ roots }) => roots.flatMap(folderOf),
      (error) => {
        console.error(
          `Lorepin goes by its working directory, since the client did not name its roots: ${error}`,
        );
        return [];
      },
    );
    return this.#known;
  }
}
