// What a coding agent calls: the hooks as they are installed, and the tools of the running MCP server.
import { ClaudeSession, Folder, type HookServer } from "@lorepin/testkit";
import { addTurn, type BenchProject } from "./project.ts";
import type { Stopwatch } from "./stopwatch.ts";

/** The command of Claude Code's start hook, with the shell that the client runs it in. */
export function installedHook({ env }: Folder): string[] {
  const { hooks } = JSON.parse(new Folder(env.HOME ?? "", {}).read(".claude/settings.json"));
  return ["sh", "-c", hooks.SessionStart[0].hooks[0].command];
}

/** One short conversation. Claude Code has the server answer some events, which other clients run as commands. */
export async function hooks(
  watch: Stopwatch,
  { repo, sample }: BenchProject,
  server: HookServer,
): Promise<void> {
  const session = new ClaudeSession(repo);
  const command = (event: string, fields = {}): Promise<string> =>
    watch.process(`Hook ${event}`, installedHook(repo), session.payload(event, fields));
  const both = async (event: string, fields: () => Record<string, unknown>): Promise<void> => {
    await command(event, fields());
    await watch.call(`Served hook ${event}`, () => server.hook(session.payload(event, fields())));
  };
  const fileOf = (): object => ({ file_path: repo.at(sample().path).path });
  const brief = await command("SessionStart", { source: "startup" });
  if (!brief.includes("Last work")) throw new Error(`The start hook gave no brief: ${brief}`);
  await both("UserPromptSubmit", () => ({ prompt: `Make ${sample().name} handle a missing input too` }));
  await both("SubagentStart", () => ({ agent_id: sample().name }));
  await command("PreToolUse", { tool_name: "Write", tool_input: fileOf() });
  await both("PostToolUse", () => ({ tool_name: "Read", tool_input: fileOf() }));
  addTurn(session, repo, sample());
  await command("Stop");
  await command("SessionEnd", { reason: "other" });
}

/** Calls each tool once, and returns their names. */
export async function tools(
  watch: Stopwatch,
  { sample }: BenchProject,
  server: HookServer,
): Promise<string[]> {
  const { path, name, line } = sample();
  const inputs: Record<string, object> = {
    context: { task: `Make ${sample().name} handle a missing input too` },
    recall: { query: `empty input ${sample().name}` },
    why: { place: `${path}:${line}` },
    remember: { text: `${name} is slow.`, about: [`${path}#${name}`] },
    goodbye: { message: `Go on with ${name}` },
    search: { query: sample().name },
    read: { file: sample().path },
    refs: { name: sample().name },
    summarize: { file: path, text: `It holds ${name}.` },
    todo: { action: "add", text: `Time ${name}` },
    focus: { text: `Speed ${name} up` },
    history: {},
    log: { type: "note", message: `Timed ${name}` },
  };
  for (const [tool, input] of Object.entries(inputs)) {
    const answer = await watch.call(`Tool ${tool}`, () =>
      server.request("tools/call", { name: tool, arguments: input }),
    );
    if (answer.isError) throw new Error(`${tool} failed: ${JSON.stringify(answer)}`);
  }
  return Object.keys(inputs);
}
