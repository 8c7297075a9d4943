// Times the hook at a prompt in each replayed project as it last stood, with the prompts that opened its conversations.
import { Sandbox } from "@lorepin/testkit";
import { promptHookSpeed } from "../prompt-hook.ts";
import { ReplayedMachine } from "./machine.ts";
import { readProjects } from "./projects.ts";
import { InferredReflog } from "./reflog.ts";

export async function promptSpeed(data: string, { only }: { only?: string }): Promise<void> {
  for (const project of readProjects(data, only)) {
    using box = new Sandbox();
    using machine = new ReplayedMachine(box, project, new InferredReflog(project));
    const repo = machine.moveToEnd();
    repo.lorepin("init", "--yes", "--no-instructions", "--no-install");
    const prompts = project.conversations.map(({ prompt }) => prompt).reverse();
    await promptHookSpeed(repo, project.name, prompts, 0.9);
  }
}
