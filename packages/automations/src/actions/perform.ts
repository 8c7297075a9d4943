import { clip, effectiveType, oneLine } from "@lorepin/core-store/internal";
import { Queue } from "@lorepin/dispatch-engine";
import { classifyTask } from "@lorepin/dispatch-engine/internal";
import type { ActionConfig } from "../config/shapes.ts";
import { AUTOMATION_SOURCE } from "../queued-tasks.ts";
import type { RunResult } from "../runs.ts";
import { runCommand } from "./command.ts";
import { type ActionContext, fillTemplate, messageOf } from "./context.ts";
import { channelsOf, sendNotification } from "./notify.ts";
import { callWebhook, type WebhookTarget } from "./webhook.ts";

type ActionDraft = Pick<ActionContext, "automation" | "monitoring" | "run">;

const ok = (output: string): RunResult => ({ outcome: "ok", output });

const promptOf = ({ prompt }: ActionConfig<"dispatch_agent">, { automation, run }: ActionDraft): string =>
  fillTemplate(prompt ?? automation.description ?? "Deal with this event: {{message}}", run.event);

async function dispatchAgent(
  action: ActionConfig<"dispatch_agent">,
  context: ActionContext,
): Promise<RunResult> {
  const { project, automation, run } = context;
  const body = promptOf(action, context);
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

async function writeEvent(
  { event_type, message }: ActionConfig<"write_event">,
  context: ActionContext,
): Promise<RunResult> {
  // Reserved types are mapped as in `lorepin log`, or a made-up `service_down` would look like one from a probe.
  const type = effectiveType(event_type, "log");
  const { project, automation, run } = context;
  const text = clip(messageOf(message, context), 10_000);
  const branch = run.event.branch ?? (await project.branch());
  // The session's id is copied, so that this event is forgotten together with that conversation.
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

export async function performAction(context: ActionContext): Promise<RunResult> {
  const { action } = context.automation;
  switch (action.type) {
    case "run_command":
      return runCommand(action.command, context);
    case "dispatch_agent":
      return dispatchAgent(action, context);
    case "write_event":
      return writeEvent(action, context);
    case "send_notification":
      return sendNotification(action, context);
    case "call_webhook":
      return ok(await callWebhook(action, context));
    case "sync_obsidian":
      return ok(await (await import("./obsidian.ts")).syncObsidian(context.project));
  }
}

/** Names only the host or the variable, since the rest of a URL may be a secret. */
const nameOf = ({ url, url_env }: WebhookTarget): string =>
  url_env ? `the address in ${url_env}` : new URL(url ?? "").host;

/** Describes what `performAction` would do, in words that follow "It would". */
export function describeAction(draft: ActionDraft): string {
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
