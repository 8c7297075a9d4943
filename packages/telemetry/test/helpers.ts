import { once } from "node:events";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";
import { data, initProject, run } from "@lorepin/feature-testkit";
import { type Folder, Sandbox, startScriptedModel } from "@lorepin/testkit";

/** A project with a scripted model behind it. Its agents are trusted. */
export async function workshop({ script = [], files = {}, agents = undefined } = {}) {
  const box = new Sandbox();
  const model = await startScriptedModel(script);
  const config = agents && { ".lorepin/config.json": JSON.stringify({ agents }, null, 2) };
  const repo = box
    .repo("shop", { "README.md": "# Shop\n", ...config, ...files })
    .with({ ANTHROPIC_API_KEY: "dummy-key-for-the-scripted-model", ANTHROPIC_BASE_URL: model.url });
  await initProject(repo);
  if (agents) await data(repo, "trust", {}, { yes: true });
  return {
    box,
    repo,
    model,
    async [Symbol.asyncDispose]() {
      await model[Symbol.asyncDispose]();
      box[Symbol.dispose]();
    },
  };
}

/** With this as the `lorepin` command, nothing is sent in the background, and the test decides when to sync. */
const installation = { version: "1.0.0", node: "true", cli: "", hook: "" };

/** Queues a task and runs it. */
export async function perform(repo: Folder, fields = {}) {
  const { id } = await data(repo, "dispatch create", { title: "Do the task", ...fields });
  return run(repo, "dispatch run", { id }, { installation });
}

/** A server on the loopback address. It sends the listed answers first, and then `usual`; "hang" is none at all. */
export async function listener(answers: (number | "hang")[] = []) {
  const own = { usual: 200, reply: "", answers, requests: [] };
  const server = createServer(async (request, response) => {
    const body = await bodyOf(request);
    own.requests.push({
      path: request.url,
      headers: request.headers,
      text: body,
      body: body && JSON.parse(body),
    });
    const status = answers.shift() ?? own.usual;
    if (status !== "hang") response.writeHead(status).end(own.reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return Object.assign(own, {
    port,
    url: `http://127.0.0.1:${port}`,
    reopen: () => once(server.listen(port, "127.0.0.1"), "listening"),
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      if (server.listening) await server[Symbol.asyncDispose]();
    },
  });
}
