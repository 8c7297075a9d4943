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

const typed = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

const cron = text.superRefine((pattern, context) => {
  const message = cronError(pattern);
  if (message) context.addIssue({ code: "custom", message });
});

const trigger = z.discriminatedUnion("type", [
  typed("event", { event_type: oneOrMore(eventType).optional() }),
  typed("dispatch", { agent: text.optional() }),
  typed("schedule", {
    cron,
    timezone: text.refine(isTimeZone, "give a zone such as Europe/Berlin").optional(),
  }),
  typed("manual", {}),
  typed("file_change", {
    pattern: oneOrMore(text).optional(),
    debounce_seconds: z.number().min(0).max(3600).default(1),
  }),
  typed("service_up", { service: text.optional() }),
  typed("service_down", { service: text.optional() }),
]);

const destination = { url: address.optional(), url_env: variable.optional() };

const action = z.discriminatedUnion("type", [
  typed("run_command", { command: text }),
  typed("dispatch_agent", {
    agent: text.default("default"),
    prompt: text.optional(),
    check: text.optional(),
  }),
  typed("write_event", { event_type: eventType.default("custom"), message: text.optional() }),
  typed("send_notification", { message: text.optional(), desktop: z.boolean().optional(), ...destination }),
  typed("call_webhook", {
    ...destination,
    headers_env: z.record(z.string().regex(/^[\w-]+$/), variable).default({}),
  }).refine(({ url, url_env }) => url || url_env, "give it a url, or the name of a variable as url_env"),
  typed("sync_obsidian", {}),
]);

/** The schema of one entry of `automations` in a config file. */
export const automationShape = z.strictObject({
  id: z
    .string()
    .regex(
      /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:-]{0,79}$/u,
      "give letters, digits and dashes, such as daily-standup",
    ),
  description: z.string().max(1000).optional(),
  enabled: z.boolean().default(true),
  timeout_seconds: z.int().min(1).max(86_400).default(300),
  trigger,
  action,
});

/** The schema of one entry of `services`. The last five keys are other tools', and have no effect here. */
export const serviceShape = z.strictObject({
  url: text.optional(),
  url_env: variable.optional(),
  healthcheck: text.optional(),
  ...Object.fromEntries(
    ["type", "command", "description", "env", "tags"].map((key) => [key, z.unknown().optional()]),
  ),
});

/** The schema of `monitoring` in a config file. */
export const monitoringShape = z.strictObject({
  enabled: z.boolean().default(true),
  watch_paths: z.array(text).max(100).default([]),
  healthcheck_interval_seconds: z.number().min(1).max(86_400).default(60),
  log_retention_days: z.int().min(1).max(36_500).default(90),
  notify: z
    .strictObject({
      desktop: z.boolean().optional(),
      macos_notifications: z.boolean().optional(),
      webhook_url: address.optional(),
      webhook_url_env: variable.optional(),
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
