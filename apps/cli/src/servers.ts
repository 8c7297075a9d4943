// The commands that start a server. Each returns once its server listens, and the server keeps the process alive.

import { exclusionsAt } from "@lorepin/clients";
import { withoutCaller } from "@lorepin/clients/internal";
import { defineOperation, type Env, explain, type Operation, usageError } from "@lorepin/core-store";
import { STANDARD_FEATURES, views } from "@lorepin/sdk";
import * as z from "zod";
import { pageFolder } from "./assets.ts";
import { sibling } from "./sibling.ts";

const [DASHBOARD_PORT, MCP_PORT] = [4747, 4748];

const listenFields = (defaultPort: string) => ({
  port: z
    .int()
    .min(0)
    .max(65_535)
    .optional()
    .describe(`The port; 0 takes any free one, and the default is ${defaultPort}`),
  allowHost: z
    .array(z.string())
    .max(20)
    .optional()
    .describe("A host name that a proxy or tunnel uses to reach it"),
});

/** With no display, a text browser would take over the terminal. An editor's remote window sets BROWSER. */
const hasBrowser = (env: Env): boolean =>
  process.platform !== "linux" ||
  Boolean(env.DISPLAY || env.WAYLAND_DISPLAY || env.BROWSER || env.WSL_DISTRO_NAME);

/** The bundles turn `import()` into a `require` that loses the default export of a package that is not bundled. */
async function openInBrowser(url: string): Promise<void> {
  const open: typeof import("open") = require("open");
  await open.default(url);
}

export const dashboard = defineOperation({
  name: "dashboard",
  summary: "Open a web page with all your projects: brief, timeline, todos, notes, search, tasks and usage",
  effect: "read",
  input: z.object({
    ...listenFields(`${DASHBOARD_PORT}, or any that is free`),
    open: z.boolean().default(true).describe("Only print its address"),
  }),
  async run({ cwd, env, ui, exclusions }, { port, allowHost, open }) {
    const http = sibling("http");
    const token = http.tokenFromEnv(env, "LOREPIN_DASHBOARD_TOKEN") ?? http.newToken();
    const server = await http.serveDashboard({
      cwd,
      host: (folder) => ({
        cwd: folder,
        env: withoutCaller(env),
        features: [...STANDARD_FEATURES, views],
        // An agent that starts the dashboard sees its token, so the exclusions apply to the API too.
        exclusions: exclusions && exclusionsAt(folder, { env }),
      }),
      ports: port === undefined ? [DASHBOARD_PORT, 0] : [port],
      allowedHosts: allowHost,
      env,
      token,
      pageFolder: pageFolder(),
    });
    if (open && process.stdout.isTTY && hasBrowser(env))
      openInBrowser(server.ticketUrl()).catch((error) =>
        ui.aside(`No browser was opened. ${explain(error)}`),
      );
    const urlAt = (origin: string): string => `${origin}/#${new URLSearchParams({ token })}`;
    const { origin, forwardedOrigin } = server;
    return {
      url: urlAt(origin),
      forwardedUrl: forwardedOrigin && urlAt(forwardedOrigin),
      port: server.port,
      token,
    };
  },
  render: ({ url, forwardedUrl }) =>
    [
      `The dashboard is at ${url}`,
      ...(forwardedUrl ? [`From outside this Codespace: ${forwardedUrl}`] : []),
      "Whoever has that address can read your projects' code, and change their memory. Ctrl+C stops it.",
    ].join("\n"),
});

export const mcp = (isFolderFixed: () => boolean): Operation =>
  defineOperation({
    name: "mcp",
    summary: "Serve Lorepin's tools to a coding agent, over stdio or HTTP",
    effect: "read",
    input: z.object({
      toolsets: z
        .string()
        .optional()
        .describe("More tools, with commas between them: git, dispatch, protocols, automations, admin"),
      prompts: z.boolean().default(true).describe("Offer no slash commands"),
      http: z.boolean().default(false).describe("Serve Streamable HTTP on the loopback address"),
      ...listenFields(String(MCP_PORT)),
      newToken: z
        .boolean()
        .default(false)
        .describe("Replace the token, which is otherwise the same at each start"),
    }),
    async run({ cwd, env }, { toolsets: names = "", prompts, http: isHttp, port, allowHost, newToken }) {
      const toolsets = names.match(/[^,\s]+/g) ?? [];
      if (!isHttp && (port !== undefined || allowHost || newToken))
        throw usageError("mcp", "--port, --allow-host and --new-token are only for --http.");
      const common = { cwd, toolsets, prompts };
      if (!isHttp)
        return void (await sibling("mcp").serve({ ...common, env, isFolderFixed: isFolderFixed() }));
      const http = sibling("http");
      const options = await sibling("mcp").serverOptions({
        ...common,
        env: withoutCaller(env),
        isFolderFixed: true,
      });
      const own = http.tokenFromEnv(env, "LOREPIN_MCP_TOKEN");
      if (own && newToken) throw usageError("mcp", "--new-token cannot replace LOREPIN_MCP_TOKEN.");
      const token = own ?? http.persistentToken(env, "mcp", { isRenewed: newToken });
      const server = await http.serveOverHttp(options, {
        ports: [port ?? MCP_PORT],
        allowedHosts: allowHost,
        env,
        token,
      });
      return { url: server.origin + http.MCP_PATH, port: server.port, token };
    },
    render: (server) =>
      server
        ? `MCP is served at ${server.url}\nSend the header Authorization: Bearer ${server.token}\nCtrl+C stops it.`
        : "",
  });
