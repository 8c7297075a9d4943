import { CLI, ClaudeSession, type Folder, HOOK, Sandbox } from "@lorepin/testkit";
import { busyProject } from "./fixtures.ts";
import { compare, processTrial, type Trial, toolsListTrial } from "./measure.ts";

export function startHookTrial(project: Folder): Trial {
  const session = new ClaudeSession(project);
  const isWhole = (output: string): boolean =>
    output.includes("Add notes") && !output.includes("not caught up");
  return () => {
    // With nothing in between, a start would pass for a copy of the last.
    session.hook("Stop");
    return processTrial(
      project,
      [HOOK, "claude-code"],
      session.payload("SessionStart", { source: "startup" }),
      isWhole,
    )();
  };
}

export async function speed(): Promise<void> {
  using box = new Sandbox();
  console.error("Making projects of 50,000 and 2,000 files, each with 100 conversations and 100,000 events.");
  const [project, usual] = [busyProject(box, 50_000), busyProject(box, 2000)];
  const command = (folder: Folder, args: string[], expected: string): Trial =>
    processTrial(folder, [CLI, ...args], "", (output) => output.includes(expected));
  const elsewhere = box.repo("other").at("a/b");
  elsewhere.write("file", "");
  const outside = (event: string): Trial =>
    processTrial(
      elsewhere,
      [HOOK, "claude-code"],
      new ClaudeSession(elsewhere).payload(event),
      (output) => output === "",
    );
  const startHook = startHookTrial(project);
  let commits = 0;
  const afterCommit: Trial = () => {
    project.git("commit", "--amend", "--message", `Add notes, take ${++commits}`);
    return startHook();
  };
  await compare(project, [
    ["Start hook, nothing to catch up", 2.5, startHook],
    ["SessionStart hook outside a project", 1.3, outside("SessionStart")],
    ["Stop hook outside a project", 1.3, outside("Stop")],
    ["SessionEnd hook outside a project", 1.3, outside("SessionEnd")],
    ["MCP server, start to tools/list", 4, toolsListTrial(project)],
  ]);
  await compare(project, [
    ["todo add", 4, command(project, ["todo", "add", "One more"], "Added")],
    ["status, 2,000 files", 6, command(usual, ["status"], "second batch")],
    ["status, 50,000 files", undefined, command(project, ["status"], "second batch")],
  ]);
  // On its own, since each commit leaves the disk busy for whatever is timed next.
  await compare(project, [["Start hook, after an outside commit", undefined, afterCommit]]);
}
