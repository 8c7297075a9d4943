import type { Project, ProjectEvent } from "@lorepin/core-store";
import { isAgentBranch } from "@lorepin/core-store/internal";
import type { Automation, Trigger } from "../config/shapes.ts";
import { Runs } from "../runs.ts";
import { States } from "../states.ts";
import { chainOf } from "./chain.ts";

/** A long backlog stays in the log, and not in the queue. */
const BATCH = 100;

/** Empty for any type, and `undefined` for a trigger that no event sets off. */
export function eventTypesOf(trigger: Trigger): string[] | undefined {
  if (trigger.type === "event") return trigger.event_type ?? [];
  if (trigger.type === "dispatch") return ["dispatch_completed", "dispatch_failed"];
  return trigger.type === "service_up" || trigger.type === "service_down" ? [trigger.type] : undefined;
}

function concerns(trigger: Trigger, { source, branch, data }: ProjectEvent): boolean {
  // Nobody has reviewed an agent's commit, and to answer it with another task would never end.
  if (source === "git" && isAgentBranch(branch)) return false;
  if (trigger.type === "dispatch") return !trigger.agent || trigger.agent === data.agent;
  return !("service" in trigger) || !trigger.service || trigger.service === data.service;
}

/** Queues runs for the next of the events that it has not seen. */
export function collectEvents(project: Project, automation: Automation): void {
  const { store, events } = project;
  const { id, trigger } = automation;
  const [states, runs, types] = [new States(project), new Runs(store), eventTypesOf(trigger)];
  const isBehind = (): boolean =>
    !runs.open(id, "queued") && (states.get(id)?.position ?? 0) < events.position();
  while (types && isBehind()) {
    const isGoingOn = store.transaction(() => {
      const state = states.get(id);
      if (!state || state.paused) return false;
      // Git's events may be written long after they happened.
      const found = events.after(state.position, { types, since: state.since, limit: BATCH });
      for (const { seq: _seq, ...event } of found)
        if (concerns(trigger, event)) runs.queue(automation, event, chainOf(store, event));
      states.advance(id, { position: found[BATCH - 1]?.seq ?? events.position() });
      return true;
    });
    if (!isGoingOn) return;
  }
}
