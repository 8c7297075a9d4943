// A server starts its page at one project, so each project gets its own, for as long as the window is open.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { homedir } from "node:os";
import { env, Uri, window } from "vscode";
import { type EditorCommand, type EditorServices, withProgress } from "./register.ts";

const servers = new Map<string, { pid: number | undefined; uri: Uri }>();

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

/** A remote window reaches the server by a host name that depends on the port, and the server must allow that name. */
async function serve({ engine }: EditorServices, cwd: string): Promise<Uri> {
  const port = await freePort();
  const outside = await env.asExternalUri(Uri.parse(`http://127.0.0.1:${port}/`));
  const { data } = await withProgress(
    engine.run("dashboard", cwd, { port, allowHost: [outside.authority], open: false }),
  );
  return outside.with({ fragment: Uri.parse(data.url).fragment });
}

export const dashboard: EditorCommand = async (services) => {
  const { engine, projects } = services;
  const cwd = (projects.of(window.activeTextEditor?.document.uri) ?? projects.all[0])?.root ?? homedir();
  let server = servers.get(cwd);
  if (!server || server.pid !== engine.pid) server = { uri: await serve(services, cwd), pid: engine.pid };
  servers.set(cwd, server);
  await env.openExternal(server.uri);
};
