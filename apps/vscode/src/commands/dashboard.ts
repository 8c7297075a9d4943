// One server shows all projects, for as long as the window is open.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { homedir } from "node:os";
import { env, Uri, window } from "vscode";
import { attended, type Command, type Services } from "./register.ts";

let served: { pid: number | undefined; uri: Uri } | undefined;

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

/** A remote window reaches it by another name, which depends on the port and which the server has to be told. */
async function serve({ engine, projects }: Services): Promise<Uri> {
  const port = await freePort();
  const outside = await env.asExternalUri(Uri.parse(`http://127.0.0.1:${port}/`));
  const cwd = (projects.of(window.activeTextEditor?.document.uri) ?? projects.all[0])?.root ?? homedir();
  const { data } = await attended(
    engine.run("dashboard", cwd, { port, allowHost: [outside.authority], open: false }),
  );
  return outside.with({ fragment: Uri.parse(data.url).fragment });
}

export const dashboard: Command = async (services) => {
  if (!served || served.pid !== services.engine.pid)
    served = { uri: await serve(services), pid: services.engine.pid };
  await env.openExternal(served.uri);
};
