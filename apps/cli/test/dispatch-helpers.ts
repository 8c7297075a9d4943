import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI, type Folder, Sandbox, type Step, startScriptedModel } from "@lorepin/testkit";
import { json } from "./helpers.ts";

export const KEY = "dummy-key-for-the-scripted-model";

export const bash = (command: string, more = {}) => ({ tool: "bash", input: { command, ...more } });
const tool = (name: string, input: object) => ({ tool: name, input });
export const write = (path: string, content = "new\n") => tool("write_file", { path, content });

/** A step that is never answered, and a promise that it has been reached. */
export function hanging() {
  const { promise: reached, resolve } = Promise.withResolvers<void>();
  const step = () => {
    resolve();
    return new Promise<string>(() => undefined);
  };
  return { reached, step };
}

/** A project with a scripted model behind it. Its agents are trusted. */
export async function workshop({
  script = [] as Step[],
  otherwise = undefined,
  files = {},
  agents = undefined,
  homeName = undefined,
  path = "shop",
} = {}) {
  const box = new Sandbox({ homeName });
  const model = await startScriptedModel(script, otherwise);
  const config = agents && { ".lorepin/config.json": JSON.stringify({ agents }, null, 2) };
  const repo = box
    .repo(path, { "README.md": "# Shop\n", ...config, ...files })
    .with({ ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url });
  repo.lorepin("init", "--no-install", "--no-instructions");
  if (agents) repo.lorepin("trust", "--yes");
  return {
    box,
    repo,
    model,
    /** What the model was told of each tool call in its latest conversation. */
    results: () =>
      model.requests
        .at(-1)
        .messages.flatMap(({ content }) => content.filter(({ type }) => type === "tool_result"))
        .map(({ content, is_error }) => (is_error ? `ERROR ${content}` : content)),
    async [Symbol.asyncDispose]() {
      await model[Symbol.asyncDispose]();
      box[Symbol.dispose]();
    },
  };
}

export const create = (repo: Folder, title = "Do the task", ...args: string[]) =>
  json(repo, "dispatch", "create", title, ...args).id;

export const shown = (repo: Folder, id: string, ...args: string[]) =>
  json(repo, "dispatch", "show", id, ...args);

/** Queues a task and runs it. Gives it as it ended, with the command's exit code and stderr. */
export async function perform(repo: Folder, createArgs: string[] = [], runArgs: string[] = []) {
  const id = create(repo, "Do the task", ...createArgs);
  const { status, stdout, stderr } = await repo.call("dispatch", "run", id, "--json", ...runArgs);
  return { ...(stdout ? JSON.parse(stdout) : shown(repo, id)), exit: status, stderr };
}

/** A runner that the test can send signals to, in a process group of its own. */
export function startRunner(repo: Folder, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, "dispatch", "run", ...args], {
    cwd: repo.path,
    env: repo.env,
    stdio: "ignore",
    detached: true,
  });
  return { child, ended: once(child, "exit") };
}

export const taskText = (request) => request.messages[0].content.at(-1).text;

/** What dispatch may leave in a repository: worktrees and branches. */
export const traces = (repo: Folder) => [
  ...repo.git("worktree", "list").split("\n").slice(1),
  ...repo.git("branch", "--list", "dispatch-*", "--format=%(refname:short)").split("\n").filter(Boolean),
];
