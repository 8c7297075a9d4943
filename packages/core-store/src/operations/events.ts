import * as z from "zod";
import { call, composeTool } from "../compose-tool.ts";
import type { Forgetter } from "../contracts.ts";
import { effectiveType } from "../events/event-types.ts";
import type { ProjectEvent } from "../events/events.ts";
import { rowsStartingWith, rowTarget } from "../forget/targets.ts";
import { defineOperation } from "../operation.ts";
import { redact } from "../secrets/redact.ts";
import { clip, localTime, oneLine } from "../text.ts";
import { addTombstone } from "../tombstones.ts";
import { branchField, pageFooter, paging, toolField } from "./fields.ts";

const MAX_MESSAGE = 10_000;
const ONE_WORD = /^[\p{L}\p{M}\p{N}_.:-]{1,40}$/u;
const pairField = z
  .string()
  .max(1000)
  .refine((pair) => /^[\w.-]+=/.test(pair), "write it as key=value");

function eventLine({ at, type, message, branch }: ProjectEvent): string {
  const where = branch === null ? "" : ` (${oneLine(branch)})`;
  return `${localTime(Date.parse(at))}  ${type.padEnd(13)} ${clip(oneLine(message), 300)}${where}`;
}

export const log = defineOperation({
  name: "log",
  summary: "Add an event, such as a release, to what `activity` lists",
  effect: "write",
  catchUp: "git",
  input: z.object({
    type: z
      .string()
      .refine((type) => ONE_WORD.test(type), "use one word of at most 40 characters")
      .describe("One word, such as note, milestone, deploy, build or test"),
    message: z.string().trim().min(1).max(MAX_MESSAGE).describe("What happened"),
    data: z.array(pairField).max(20).optional().describe("Details, as key=value"),
  }),
  positional: ["type", "message..."],
  async run(context, { type, message, data: pairs = [] }) {
    const project = context.project();
    const data = Object.fromEntries(pairs.map((pair) => redact(pair).split(/=(.*)/s, 2)));
    const given = type.toLowerCase();
    const logged = effectiveType(given, "log");
    if (logged !== given)
      context.warn(`Lorepin records real ${given} events itself, so this one has the type ${logged}.`);
    const branch = await project.branch();
    return project.events.append({ type: logged, message, data, branch, source: "log" });
  },
  render: (event) => `Logged ${event.type}: ${clip(oneLine(event.message), 200)}`,
});

export const activity = defineOperation({
  name: "activity",
  summary: "List commits, pushes, sessions and logged events, newest first",
  effect: "read",
  catchUp: "git",
  input: z.object({
    type: z.string().optional().describe("Only this type, such as commit, merge, push or note"),
    branch: branchField().optional().describe("Only this branch; . is the current one"),
    ...paging("events", 20),
  }),
  letters: { branch: "b" },
  async run(context, { type, branch, ...page }) {
    const { events, branch: current } = context.project();
    return events.list({
      ...page,
      branch: branch === "." ? await current() : branch,
      types: type ? [type.toLowerCase()] : [],
    });
  },
  render(events, page, _style, { isToolCall }) {
    if (events.length > 0)
      return [...events.map(eventLine), ...pageFooter("events", events.length, page)].join("\n");
    if (page.type ?? page.branch ?? page.skip) return "No events match.";
    const earlier = isToolCall
      ? "For earlier conversations and commits, call recall with a query or a date."
      : "For earlier work, see `lorepin conversations` and `lorepin git summary`.";
    return `Nothing has happened in this clone yet. Commits, pushes and new conversations will be listed here. ${earlier}`;
  },
});

const { text, texts } = toolField;

export const historyTool = composeTool({
  name: "history",
  description: "List commits, pushes, sessions and logged events. Call it when asked what was done or when.",
  effect: "read",
  input: z.object({
    type: text(),
    branch: text(),
    limit: z.number().optional(),
    skip: z.number().optional(),
  }),
  route: (values) => [call(activity, values)],
});

export const logTool = composeTool({
  name: "log",
  description:
    "Log an event. Call it for a release or the like; edits, commits and tests are recorded already.",
  effect: "write",
  input: z.object({
    type: z.string(),
    message: z.string(),
    data: texts.describe("Each as key=value"),
  }),
  route: (values) => [call(log, values)],
});

export const forgetter: Forgetter = {
  find: ({ project }, prefix) =>
    rowsStartingWith(project().store, "SELECT id, message AS text FROM events", prefix).map((event) =>
      rowTarget("event", event, (store) => {
        // A goodbye's event repeats its record.
        const sql = "SELECT data ->> 'record' AS id FROM events WHERE id = ? AND source = 'lorepin'";
        const record = store.get<{ id: string | null }>(sql, event.id);
        if (record?.id) addTombstone(store, "record", record.id);
      }),
    ),
};
