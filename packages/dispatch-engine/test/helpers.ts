import { data, initProject, run } from "@lorepin/feature-testkit";
import { type Folder, Sandbox, type Step, startScriptedModel } from "@lorepin/testkit";

export const bash = (command: string, more = {}) => ({ tool: "bash", input: { command, ...more } });
export const tool = (name: string, input: object) => ({ tool: name, input });
export const read = (path: string) => tool("read_file", { path });
export const write = (path: string, content = "new\n") => tool("write_file", { path, content });

/** A step that is never answered. */
export const hang = () => new Promise<string>(() => undefined);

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
    .with({ ANTHROPIC_API_KEY: "dummy-key-for-the-scripted-model", ANTHROPIC_BASE_URL: model.url });
  await initProject(repo);
  if (agents) await data(repo, "trust", {}, { yes: true });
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

/** Queues a task, and returns its id. */
export const create = async (repo: Folder, title = "Do the task", input = {}) =>
  (await data(repo, "dispatch create", { title, ...input })).id;

export const shown = (repo: Folder, id: string, input = {}) => data(repo, "dispatch show", { id, ...input });

/** Runs `dispatch run`, which may fail. `notices` is all that it said besides its result. */
export async function runTasks(repo: Folder, input = {}) {
  const result = await run(repo, "dispatch run", input);
  return { ...result, notices: result.shown + result.warnings.join("\n") };
}

/** Queues a task and runs it. Returns it as it ended, with whether the operation failed and its notices. */
export async function perform(repo: Folder, createInput = {}, runInput = {}) {
  const id = await create(repo, "Do the task", createInput);
  const { data: task, failed, notices } = await runTasks(repo, { id, ...runInput });
  return { ...task, failed, notices };
}

/** What `doctor` says of agents. */
export const agentsCheck = async (repo: Folder) =>
  (await run(repo, "doctor")).data.find(({ check }) => check === "agents");

export const taskText = (request) => request.messages[0].content.at(-1).text;

/** What dispatch may leave in a repository: worktrees and branches. */
export const traces = (repo: Folder) => [
  ...repo.git("worktree", "list").split("\n").slice(1),
  ...repo.git("branch", "--list", "dispatch-*", "--format=%(refname:short)").split("\n").filter(Boolean),
];
