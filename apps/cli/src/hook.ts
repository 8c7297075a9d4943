// The entry that clients run at each event, in every folder. Outside a project it leaves before loading anything
// else, and whatever happens it exits with 0, in time.
import { parseHookEvent } from "@lorepin/clients/hook-dialect";
import { isInitialized, type Location, locate } from "@lorepin/core-store/locate";
import { readInput } from "./input.ts";
import { sibling } from "./sibling.ts";

const client = process.argv[2] ?? "claude-code";

/** A conversation belongs to the project it was started in, even after the agent has changed to another. */
function locateProject(cwd: string | undefined): Location | undefined {
  const current = locate(cwd || ".");
  const startedIn = client === "claude-code" ? process.env.CLAUDE_PROJECT_DIR : undefined;
  const own = startedIn && startedIn !== cwd ? locate(startedIn) : current;
  const location = own?.commonDir === current?.commonDir ? current : own;
  return location && isInitialized(location) ? location : undefined;
}

let event: ReturnType<typeof parseHookEvent>;

function report(error: unknown): void {
  const location = locateProject(event?.cwd);
  if (location) sibling("hook-in-project").recordFault(location, event?.type ?? "input", error);
}

async function main(): Promise<void> {
  event = parseHookEvent(await readInput());
  const location = event && locateProject(event.cwd);
  if (!event || !location) return;
  if (event.type === "tool") await sibling("cues").handle(event, location, report);
  else if (event.type === "file") await sibling("read-guard").handle(event, location);
  else await sibling("hook-in-project").handle(client, event, location);
}

// Exiting outright, since a child of git that outlives it could hold a pipe open.
main()
  .catch(report)
  .catch(console.error)
  .finally(() => process.exit(0));
