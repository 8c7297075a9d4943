// The hook at a prompt, as the MCP server answers it and as a command.
import { randomUUID } from "node:crypto";
import { type Folder, HOOK, startHookServer } from "@lorepin/testkit";
import { compare, processTrial } from "./measure.ts";

/** Takes the prompts in turn, each as the first of a new conversation. Most must get an answer, or nothing was timed. */
export async function promptHookSpeed(
  repo: Folder,
  name: string,
  prompts: string[],
  atMost: number,
): Promise<void> {
  repo.lorepin("related", "--index");
  await using server = await startHookServer(repo);
  const turns = { served: 0, command: 0 };
  const payload = (turn: number): string =>
    JSON.stringify({
      hook_event_name: "UserPromptSubmit",
      session_id: randomUUID(),
      cwd: repo.path,
      prompt: prompts[turn % prompts.length],
    });
  let answers = 0;
  const served = async (): Promise<number> => {
    const [input, start] = [payload(turns.served++), performance.now()];
    if (await server.hook(input)) answers++;
    return performance.now() - start;
  };
  await compare(repo, [
    [`Served prompt hook, ${name}`, atMost, served],
    [
      `Prompt hook, ${name}`,
      undefined,
      () => processTrial(repo, [HOOK, "claude-code"], payload(turns.command++))(),
    ],
  ]);
  if (answers < turns.served / 3)
    throw new Error(`Only ${answers} of ${turns.served} prompts got an answer.`);
}
