import { clip, effectiveType, oneLine } from "@lorepin/core-store/internal";
import { Queue } from "@lorepin/dispatch-engine";
import { classifyTask } from "@lorepin/dispatch-engine/internal";
import type { Action } from "../config/shapes.ts";
import { AUTOMATION_SOURCE } from "../queued-tasks.ts";
import type { Ending } from "../runs.ts";
import { type Call, fill, messageOf } from "./call.ts";
import { runCommand } from "./command.ts";
import { channelsOf, sendNotification } from "./notify.ts";
import { callWebhook, type Destination } from "./webhook.ts";

type Draft = Pick<Call, "automation" | "monitoring" | "run">;

const ok = (output: string): Ending => ({ outcome: "ok", output });

const promptOf = ({ prompt }: Action<"dispatch_agent">, { automation, run }: Draft): string =>
  fill(prompt ?? automation.description ?? "Deal with this event: {{message}}", run.event);

async function dispatchAgent(action: Action<"dispatch_agent">, call: Call): Promise<Ending> {
  const { project, automation, run } = call;
  const body = promptOf(action, call);
  const title = clip(oneLine(`${automation.id}: ${automation.description ?? body}`), 100);
  const { id: dispatch } = new Queue(project).create({
    agent: action.agent,
    title,
    body,
    data: JSON.stringify({ event: run.event }),
    check: action.check ?? null,
    source: AUTOMATION_SOURCE,
    priority: "medium",
    format: null,
    protocol: null,
    type: classifyTask(body, ""),
    branch: await project.branch(),
  });
  return { ...ok(`Queued task ${dispatch}.`), dispatch };
}

async function writeEvent({ event_type, message }: Action<"write_event">, call: Call): Promise<Ending> {
  // Probes share this source, so a made-up `service_down` could not be told from a real one later.
  const type = effectiveType(event_type, "log");
  const { project, automation, run } = call;
  const [text, branch] = [
    clip(messageOf(message, call), 10_000),
    run.event.branch ?? (await project.branch()),
  ];
  // So that it is forgotten with the conversation that it tells of.
  const { session } = run.event.data;
  project.events.append({
    type,
    message: text,
    branch,
    source: "automation",
    data: { automation: automation.id, ...(session && { session }) },
  });
  return ok(`Logged ${type}: ${text}`);
}

export async function performAction(call: Call): Promise<Ending> {
  const { action } = call.automation;
  switch (action.type) {
    case "run_command":
      return runCommand(action.command, call);
    case "dispatch_agent":
      return dispatchAgent(action, call);
    case "write_event":
      return writeEvent(action, call);
    case "send_notification":
      return sendNotification(action, call);
    case "call_webhook":
      return ok(await callWebhook(action, call));
    case "sync_obsidian":
      return ok(await (await import("./obsidian.ts")).syncObsidian(call.project));
  }
}

/** The rest of an address may be a secret. */
const nameOf = ({ url, url_env }: Destination): string =>
  url_env ? `the address in ${url_env}` : new URL(url ?? "").host;

/** What `perform` would do, to follow "It would". */
export function describeAction(draft: Draft): string {
  const { action } = draft.automation;
  switch (action.type) {
    case "run_command":
      return `run: ${action.command}`;
    case "dispatch_agent":
      return `queue for agent ${action.agent}: ${promptOf(action, draft)}`;
    case "write_event":
      return `log ${action.event_type}: ${messageOf(action.message, draft)}`;
    case "send_notification": {
      const { desktop, webhook } = channelsOf(action, draft.monitoring);
      const places = [desktop && "the desktop", webhook && nameOf(webhook)].filter(Boolean).join(" and ");
      return `tell ${places || "nobody"}: ${messageOf(action.message, draft)}`;
    }
    case "call_webhook":
      return `post the event to ${nameOf(action)}`;
    case "sync_obsidian":
      return "copy the project's memory to your Obsidian vault";
  }
}
