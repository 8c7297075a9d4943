// What a config file may say. Objects are strict: a misspelt key would make an automation do something else, silently.
import * as z from "zod";
import { cronError, isTimeZone } from "./cron.ts";

const text = z
  .string()
  .trim()
  .min(1)
  .max(10_000)
  .refine((it) => !it.includes("\0"), "leave out the NUL character");
const variable = z.string().regex(/^[A-Za-z_]\w*$/, "give the name of an environment variable, without a $");
const eventType = z
  .string()
  .regex(/^[\p{L}\p{M}\p{N}_.:-]{1,40}$/u, "give one word, such as commit")
  .toLowerCase();
const address = z.url({ protocol: /^https?$/, error: "give an http or https address" });
const oneOrMore = <Item extends z.ZodType<string>>(item: Item) =>
  z.preprocess((it) => (typeof it === "string" ? [it] : it), z.array(item).min(1).max(100));

const typed = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  description: string,
  shape: Shape,
) => z.strictObject({ type: z.literal(type), ...shape }).describe(description);

const cron = text.superRefine((pattern, context) => {
  const message = cronError(pattern);
  if (message) context.addIssue({ code: "custom", message });
});

const service = text.optional().describe("The service's name. Without it, any service counts.");

const trigger = z.discriminatedUnion("type", [
  typed("event", "Fires for each event, except those on a dispatched agent's branch.", {
    event_type: oneOrMore(eventType)
      .optional()
      .describe("One event type, or a list. Without it, any event counts."),
  }),
  typed(
    "dispatch",
    "Fires when a task completes or fails. The event's `data.result` has the start of the answer, or the reason for the failure.",
    {
      agent: text.optional().describe("The agent's name. Without it, any agent counts."),
    },
  ),
  typed(
    "schedule",
    "Fires on a schedule. If times were missed, as when the machine slept, it fires once for all of them.",
    {
      cron: cron.describe("A cron expression, such as `0 9 * * mon-fri` or `@daily`."),
      timezone: text
        .refine(isTimeZone, "give a zone such as Europe/Berlin")
        .optional()
        .describe("A time zone, such as `Europe/Berlin`. The default is the machine's."),
    },
  ),
  typed("manual", "Fires only when you run `lorepin automation run`.", {}),
  typed(
    "file_change",
    "Fires when files are written, added or removed. Files that git ignores do not count.",
    {
      pattern: oneOrMore(text)
        .optional()
        .describe(
          "A glob from the repository's root, or a list of them. " +
            "A glob without a slash matches in any folder, a leading `!` excludes, and plain text matches any path that contains it. " +
            "The default is `monitoring.watch_paths`, or else every file.",
        ),
      debounce_seconds: z
        .number()
        .min(0)
        .max(3600)
        .default(1)
        .describe("How long the files must stay unchanged before it fires."),
    },
  ),
  typed("service_up", "Fires when a service comes back up.", { service }),
  typed("service_down", "Fires when a service goes down.", { service }),
]);

const destination = {
  url: address.optional().describe("The webhook's address."),
  url_env: variable.optional().describe("The environment variable that holds the webhook's address."),
};
const message = text.optional().describe("The text. It can use placeholders such as `{{message}}`.");

const action = z.discriminatedUnion("type", [
  typed("run_command", "Runs a shell command in the repository's root, outside any sandbox.", {
    command: text.describe("The command."),
  }),
  typed("dispatch_agent", "Queues a task for an agent, with the event as its data.", {
    agent: text.default("default").describe("The agent's name."),
    prompt: text.optional().describe("The task. It can use placeholders such as `{{message}}`."),
    check: text.optional().describe("The command that checks the agent's work."),
  }),
  typed("write_event", "Adds an event, as `lorepin log` does.", {
    event_type: eventType.default("custom").describe("The event's type."),
    message,
  }),
  typed(
    "send_notification",
    'Shows a desktop notification. With a webhook it also posts `{"text": …}`, as Slack expects, and only that post must succeed.',
    {
      message,
      desktop: z.boolean().optional().describe("Set this to false to skip the desktop."),
      ...destination,
    },
  ),
  typed(
    "call_webhook",
    "Posts JSON with `automation_id`, `project` and `event`. Retries carry the same `Idempotency-Key` header.",
    {
      ...destination,
      headers_env: z
        .record(z.string().regex(/^[\w-]+$/), variable)
        .default({})
        .describe(
          'For each header, the environment variable that holds its value, as in `{"Authorization": "HOOK_TOKEN"}`.',
        ),
    },
  ).refine(({ url, url_env }) => url || url_env, "give it a url, or the name of a variable as url_env"),
  typed("sync_obsidian", "Updates your Obsidian vault.", {}),
]);

/** The schema of one entry of `automations` in a config file. */
export const automationShape = z.strictObject({
  id: z
    .string()
    .regex(
      /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:-]{0,79}$/u,
      "give letters, digits and dashes, such as daily-standup",
    )
    .describe("The automation's name, such as `daily-standup`."),
  description: z.string().max(1000).optional().describe("What the automation is for."),
  enabled: z.boolean().default(true).describe("Set this to false to turn the automation off."),
  timeout_seconds: z.int().min(1).max(86_400).default(300).describe("The time limit for one run."),
  trigger,
  action,
});

/** The schema of one entry of `services`. The last five keys are other tools', and have no effect here. */
export const serviceShape = z.strictObject({
  url: text
    .optional()
    .describe("The service's address, such as `http://localhost:3000` or `tcp://localhost:5432`."),
  url_env: variable.optional().describe("The environment variable that holds the address."),
  healthcheck: text
    .optional()
    .describe("The address or path to probe, if it differs from the service's own."),
  ...Object.fromEntries(
    ["type", "command", "description", "env", "tags"].map((key) => [key, z.unknown().optional()]),
  ),
});

/** The schema of `monitoring` in a config file. */
export const monitoringShape = z.strictObject({
  enabled: z.boolean().default(true).describe("Set this to false to stop probing services."),
  watch_paths: z
    .array(text)
    .max(100)
    .default([])
    .describe("The patterns for a `file_change` trigger that names none."),
  healthcheck_interval_seconds: z
    .number()
    .min(1)
    .max(86_400)
    .default(60)
    .describe("How often services are probed."),
  log_retention_days: z
    .int()
    .min(1)
    .max(36_500)
    .default(90)
    .describe("How long runs are kept. Each automation keeps at most its last 1,000."),
  notify: z
    .strictObject({
      desktop: z.boolean().optional().describe("Set this to false to turn desktop notifications off."),
      macos_notifications: z.boolean().optional().describe("Another name for `desktop`."),
      webhook_url: address.optional().describe("The webhook for notifications that name none."),
      webhook_url_env: variable
        .optional()
        .describe("The environment variable that holds that webhook's address."),
    })
    .default({}),
});

/** One validated automation: a trigger and an action. */
export type Automation = z.output<typeof automationShape>;
export type TriggerConfig<Type = Automation["trigger"]["type"]> = Extract<
  Automation["trigger"],
  { type: Type }
>;
export type ActionConfig<Type = Automation["action"]["type"]> = Extract<Automation["action"], { type: Type }>;
export type ServiceConfig = { name: string; url?: string; url_env?: string; healthcheck?: string };
export type MonitoringConfig = z.output<typeof monitoringShape>;
