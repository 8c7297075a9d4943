import * as z from "zod";
import * as load from "../load.ts";
import { type Call, composeTool } from "./compose.ts";
import { text, texts, withoutEmpty } from "./fields.ts";

export const recall = composeTool({
  name: "recall",
  description:
    "Search notes, past conversations, todos and commits. Call it before deciding or debugging what may have come up before.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    query: text(),
    kind: text("note, message, commit, todo…"),
    branch: text(),
    file: text(),
    since: text("2026-12-28 or 7d"),
    until: text(),
    around: text("A hit's id, to read more"),
    limit: z.number().optional(),
  }),
  route: (values) => [[load.recall(true), withoutEmpty(values)]],
});

export const remember = composeTool({
  name: "remember",
  description:
    "Keep a lasting decision or pitfall that the code does not show; agents get it on opening that code. With id, changes or confirms a note.",
  alwaysLoad: true,
  isDestructive: true,
  effect: "write",
  input: z.object({
    text: text(),
    about: texts.describe("path or path#symbol"),
    kind: z.enum(["fact", "decision", "discovery", "milestone", "question"]).optional(),
    why: text(),
    alternatives: texts,
    tags: texts,
    pin: z.boolean().optional().describe("To every brief"),
    replaces: texts.describe("Note ids"),
    id: text(),
    answer: text(),
    confirm: z.boolean().optional(),
  }),
  route(given) {
    const { id, pin, answer, confirm, replaces = [], ...fields } = withoutEmpty(given);
    if (!id) return [[load.noteChange("remember", true), { ...fields, pin, answer, replaces }]];
    const change = (name: Parameters<typeof load.noteChange>[0], values: object = { id }): Call => [
      load.noteChange(name, true),
      values,
    ];
    const calls = [
      ...(Object.keys(fields).length > 0 ? [change("edit", { id, ...fields })] : []),
      ...(answer ? [change("answer", { id, answer })] : []),
      ...(pin === undefined ? [] : [change(pin ? "pin" : "unpin")]),
      ...replaces.map((old) => change("supersede", { old, new: id })),
    ];
    return confirm || calls.length === 0 ? [...calls, change("confirm")] : calls;
  },
});
