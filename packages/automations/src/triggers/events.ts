import type { Project, ProjectEvent } from "@lorepin/core-store";
import { isAgentBranch } from "@lorepin/core-store/internal";
import type { Automation, TriggerConfig } from "../config/shapes.ts";
import { RunQueue } from "../runs.ts";
import { AutomationStates } from "../states.ts";
import { chainOf } from "./chain.ts";

/** Events are queued in batches, so that a long backlog stays in the log and not in the queue. */
const BATCH = 100;

/** The event types of a trigger. An empty list means any type, and `undefined` that events do not trigger it. */
export function eventTypesOf(trigger: TriggerConfig): string[] | undefined {
  if (trigger.type === "event") return trigger.event_type ?? [];
  if (trigger.type === "dispatch") return ["dispatch_completed", "dispatch_failed"];
  return trigger.type === "service_up" || trigger.type === "service_down" ? [trigger.type] : undefined;
}

function matches(trigger: TriggerConfig, { source, branch, data }: ProjectEvent): boolean {
  // A dispatched agent's commit is unreviewed, and answering it with another task would never end.
  if (source === "git" && isAgentBranch(branch)) return false;
  if (trigger.type === "dispatch") return !trigger.agent || trigger.agent === data.agent;
  return !("service" in trigger) || !trigger.service || trigger.service === data.service;
}

/** Queues runs for the next batch of events that the automation has not seen. */
export function collectEvents(project: Project, automation: Automation): void {
  const { store, events } = project;
  const { id, trigger } = automation;
  const [states, runs, types] = [new AutomationStates(project), new RunQueue(store), eventTypesOf(trigger)];
  const isBehind = (): boolean =>
    !runs.oldest(id, "queued") && (states.get(id)?.position ?? 0) < events.position();
  while (types && isBehind()) {
    const isActive = store.transaction(() => {
      const state = states.get(id);
      if (!state || state.paused) return false;
      // Git's events may be written long after they happened.
      const found = events.after(state.position, { types, since: state.since, limit: BATCH });
      for (const { seq: _seq, ...event } of found)
        if (matches(trigger, event)) runs.queue(automation, event, chainOf(store, event));
      states.advance(id, { position: found[BATCH - 1]?.seq ?? events.position() });
      return true;
    });
    if (!isActive) return;
  }
}
