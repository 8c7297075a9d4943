// The process behind the VS Code extension. It runs operations for its parent, and ends with it.
import { withoutCaller } from "@lorepin/clients";
import { explain, runOperation, unattendedUi, usageError } from "@lorepin/core-store";
import { catalog, SCHEMAS } from "@lorepin/workflows/catalog";
import { editorOperations } from "@lorepin/workflows/editor";
import type { Done, Reply, Request } from "@lorepin/workflows/editor-messages";
import { daemon, launch } from "./commands.ts";
import { dashboard } from "./servers.ts";

const commands = catalog(launch);
const operations = new Map([
  ...Object.entries(editorOperations(commands)),
  ["daemon status", async () => daemon().status],
  ["dashboard", async () => dashboard(commands)],
]);
const asking = new Map<number, (isConfirmed: boolean) => void>();

const send = (reply: Reply): void => void process.send?.(reply);

async function run({ id, name, cwd, input }: Extract<Request, { name: string }>): Promise<Done> {
  const load = operations.get(name);
  if (!load) throw usageError(name, `An editor cannot run "${name}".`);
  const confirm = (question: string): Promise<boolean> =>
    new Promise((resolve) => {
      asking.set(id, resolve);
      send({ id, question });
    });
  const host = { cwd, env: withoutCaller(process.env), schemas: SCHEMAS, ui: { ...unattendedUi, confirm } };
  return runOperation(await load(), input, host).finally(() => asking.delete(id));
}

process.on("message", (request: Request) => {
  const { id } = request;
  if ("isConfirmed" in request) return asking.get(id)?.(request.isConfirmed);
  run(request).then(
    (done) => send({ id, done }),
    (error) => send({ id, error: explain(error) }),
  );
});
process.on("disconnect", () => process.exit());
