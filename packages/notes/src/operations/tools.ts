import { call, composeTool, lazy, toolField } from "@lorepin/core-store";
import { withoutEmpty } from "@lorepin/core-store/internal";
import * as z from "zod";
import { NOTE_KINDS } from "../note.ts";

const { text, texts } = toolField;
const operation = lazy(() => import("./remember.ts"));
const rules = lazy(() => import("../rules/operations.ts"));

export const rememberTool = composeTool({
  name: "remember",
  description:
    "Save a note that agents see when they open the code. " +
    "Call it for a lasting decision or pitfall that the code does not show. " +
    "Pass id to change or confirm a note.",
  alwaysLoad: true,
  isDestructive: true,
  effect: "write",
  input: z.object({
    text: text(),
    about: texts.describe("Files, or file#symbol"),
    kind: z.enum(NOTE_KINDS).optional(),
    why: text(),
    alternatives: texts,
    tags: texts,
    pin: z.boolean().optional().describe("Tell it in every brief"),
    replaces: texts,
    id: text(),
    answer: text(),
    confirm: z.boolean().optional(),
    rule: z
      .enum(["add", "drop"])
      .optional()
      .describe("If the user asks, add the text as a rule, or drop one by id"),
  }),
  route(given) {
    const { id, pin, answer, confirm, rule, replaces = [], ...fields } = withoutEmpty(given);
    if (rule === "add") return [call(rules("addRule"), { text: fields.text })];
    if (rule === "drop") return [call(rules("dropRule"), { id })];
    if (!id) return [call(operation("remember"), { ...fields, pin, answer, replaces })];
    const calls = [
      ...(Object.keys(fields).length > 0 ? [call(operation("editNote"), { id, ...fields })] : []),
      ...(answer ? [call(operation("answerNote"), { id, answer })] : []),
      ...(pin === undefined ? [] : [call(operation(pin ? "pinNote" : "unpinNote"), { id })]),
      ...replaces.map((old) => call(operation("supersedeNote"), { old, new: id })),
    ];
    return confirm || calls.length === 0 ? [...calls, call(operation("confirmNote"), { id })] : calls;
  },
});
