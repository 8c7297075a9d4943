import { type Context, defineOperation, LorepinError, usageError } from "@lorepin/core-store";
import { ago, clip, emptyListText, oneLine, plural, printable } from "@lorepin/core-store/internal";
import { requireModel } from "@lorepin/llm/internal";
import * as z from "zod";
import { pairField, protocolId, typeField } from "../fields.ts";
import { type Protocol, Protocols } from "../protocols/registry.ts";
import {
  describeSuggestion,
  draftFrom,
  draftQuestion,
  sharedBreakEvens,
  suggestions,
} from "../protocols/suggest.ts";
import { Queue } from "../queue/queue.ts";
import { shortId } from "./render.ts";
import { textOrFile } from "./text-input.ts";

const registry = (context: Context): Protocols => new Protocols(context.project().store);

const id = protocolId.describe("The protocol's id, or the start of it");
const scope = {
  type: typeField.optional().describe("For tasks of this type"),
  pair: pairField.optional().describe("For tasks from this sender to this agent, such as user:default"),
};

function marksOf({ scopes, uses, deprecated, supersededBy }: Protocol): string {
  const where = scopes
    .map(({ type, pair }) => [type, pair].filter(Boolean).join(" ") || "all tasks")
    .join("; ");
  const state = supersededBy ? `, superseded by ${shortId(supersededBy)}` : deprecated ? ", deprecated" : "";
  return oneLine(`for ${where}, ${plural(uses, "use")}${state}`);
}

const protocolLine = (it: Protocol): string =>
  `${shortId(it.id)}  ${clip(oneLine(it.text), 80)} (${marksOf(it)})`;

export const register = defineOperation({
  name: "protocol register",
  summary: "Save instructions that are added to the prompt of matching tasks",
  effect: "write",
  input: z.object({
    text: z.string().optional().describe("The instructions"),
    file: z.string().min(1).optional().describe("A file with the instructions, or - for standard input"),
    ...scope,
  }),
  positional: ["text..."],
  async run(context, { text, file, type = null, pair = null }) {
    const given = await textOrFile(context, "protocol register", "text", text, file);
    if (!given) throw usageError("protocol register", "The protocol has no text.");
    return registry(context).register(given, { type, pair });
  },
  render: (it) => `${it.isNew ? "Registered" : "Known already:"} ${protocolLine(it)}`,
});

export const get = defineOperation({
  name: "protocol get",
  summary: "Show a protocol",
  effect: "read",
  input: z.object({ id }),
  positional: ["id"],
  run: (context, { id }) => registry(context).find(id),
  render: (it) =>
    `${it.id}\n${marksOf(it)}${it.lastUsedAt ? `, last used ${ago(it.lastUsedAt)}` : ""}\n\n${printable(it.text)}`,
});

export const list = defineOperation({
  name: "protocol list",
  summary: "List protocols, most used first",
  effect: "read",
  input: z.object({ ...scope, all: z.boolean().default(false).describe("Deprecated ones too") }),
  async run(context, { all, ...query }) {
    const due = suggestions(context.project().store, await sharedBreakEvens(context)).filter(
      ({ pair }) => pair === (query.pair ?? pair),
    );
    for (const suggestion of due) context.warn(describeSuggestion(suggestion));
    return registry(context).search(query, all);
  },
  render: (found, { type, pair }) =>
    found.map(protocolLine).join("\n") ||
    emptyListText("protocols", type ?? pair, "protocol register <text>"),
});

export const deprecate = defineOperation({
  name: "protocol deprecate",
  summary: "Stop using a protocol",
  effect: "write",
  input: z.object({ id, by: protocolId.optional().describe("The protocol that takes its place") }),
  positional: ["id"],
  run(context, { id, by }) {
    const protocols = registry(context);
    const old = protocols.find(id);
    if (!old.deprecated || (by && protocols.find(by).id !== old.supersededBy))
      return protocols.deprecate(id, by);
    context.nothingToDo?.(`Protocol ${shortId(old.id)} is deprecated already.`);
    return old;
  },
  render: (it) => `Deprecated ${protocolLine(it)}`,
});

const nothingToDraft = (problem: string, hint: string): LorepinError =>
  new LorepinError("NOT_FOUND", problem, { hint });

export const draft = defineOperation({
  name: "protocol draft",
  summary: "Draft a protocol from what an agent's earlier tasks have in common",
  effect: "write",
  onlyReads: ({ save }) => !save,
  input: z.object({
    pair: pairField.describe("Who queues the tasks and which agent does them, such as user:default"),
    save: z.boolean().default(false).describe("Register it for that pair"),
    ai: z.boolean().default(false).describe("Have a model write it"),
  }),
  positional: ["pair"],
  async run(context, { pair, save, ai }) {
    const [source, agent] = pair.split("→");
    const tasks = new Queue(context.project())
      .list({ source, agent, limit: 50 })
      .filter((it) => it.status !== "cancelled");
    if (tasks.length < 2)
      throw nothingToDraft(
        `${oneLine(pair)} has had ${plural(tasks.length, "task")}, and a draft needs two.`,
        "Write one yourself with `lorepin protocol register`.",
      );
    const answer = ai ? await (await requireModel(context)).ask("protocol", draftQuestion(tasks)) : undefined;
    const text = (answer?.protocol ?? draftFrom(tasks)).trim();
    if (!text)
      throw nothingToDraft(
        `The tasks of ${oneLine(pair)} repeat no sentence, check or file.`,
        "Have a model draft it with --ai, or write one with `lorepin protocol register`.",
      );
    return { pair, text, id: save ? registry(context).register(text, { type: null, pair }).id : null };
  },
  render: ({ text, id }) => printable(text) + (id ? `\n\nIt is registered as ${shortId(id)}.` : ""),
});
