import type { Launch } from "@lorepin/clients";
import type { Operation } from "@lorepin/core-store";
import { configGet, configSet, configUnset, projects } from "@lorepin/core-store/operations";
import { gitSummary, todoScan } from "@lorepin/git-tracker/operations";
import { DEFAULT_TOOLS } from "./agent/default-tools.ts";
import { GIT_CHANGES } from "./agent/toolsets.ts";
import { brief } from "./brief/operations.ts";
import { sessions } from "./goodbye/operations.ts";
import { sync } from "./instructions/sync.ts";
import { narratedGoodbye, narratedHandoff, narratedStatus } from "./narrate/operations.ts";
import { pause, resume } from "./pause.ts";
import { connectOperations } from "./setup/connect.ts";
import { doctorOperation } from "./setup/doctor.ts";
import { initAndConnect } from "./setup/init-and-connect.ts";
import { activity, branchNotes, focus, log, profile, TODO_CHANGES, todoList } from "./state.ts";
import { statusline } from "./status/statusline.ts";

export { SCHEMAS } from "./schemas.ts";

/** The commands that have commands below them, each with the one that it stands for alone. */
export const GROUPS: Record<string, { summary: string; usual: string }> = {
  todo: { summary: "Add, list, claim and finish todos", usual: "list" },
  git: { summary: "Commit, push, pull, checkout, merge, stash and tag, each logged once", usual: "summary" },
  config: { summary: "Read and change settings", usual: "get" },
};

/** Every command, in the order that help lists them. */
export function catalog(launch: Launch): Operation[] {
  const installation = { launch, tools: DEFAULT_TOOLS.flatMap(({ tool }) => tool?.name ?? []) };
  return [
    initAndConnect(installation),
    ...[narratedStatus, brief, narratedHandoff, narratedGoodbye, sessions],
    ...[focus, branchNotes, profile, todoList, ...Object.values(TODO_CHANGES), todoScan],
    ...[activity, log, gitSummary, ...Object.values(GIT_CHANGES)],
    ...[sync, pause, resume, projects, configGet, configSet, configUnset],
    ...connectOperations(installation),
    doctorOperation(installation),
    statusline,
  ];
}
