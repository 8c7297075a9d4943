import { LorepinError, redact } from "@lorepin/core-store";
import { lineAt, oneLine, parseJsonc } from "@lorepin/core-store/internal";
import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import * as z from "zod";
import { agentField, checkField, MAX_TEXT, titleField, typeField } from "../fields.ts";
import { asJson, redactedData } from "../json-text.ts";
import { classifyTask } from "../prompt/classify.ts";
import type { TaskSpec } from "../queue/task.ts";

const MAX_TASKS = 200;

/** Unknown keys are refused. Otherwise a misspelt "check" would go unnoticed until the trials had been paid for. */
const taskSchema = z.strictObject({
  title: titleField,
  body: z.string().max(MAX_TEXT).default(""),
  task_type: typeField.optional(),
  agent: agentField.optional(),
  check: checkField.optional(),
  data: z.unknown().optional(),
});

/** Parses a list of tasks, or an object that has such a list as "tasks". */
export function parseTaskFile(text: string, file: string, usualAgent: string): TaskSpec[] {
  const tree = parseJsonc(text, file, { mayBeList: true });
  const list = tree?.type === "object" ? findNodeAtLocation(tree, ["tasks"]) : tree;
  const nodes = list?.type === "array" ? (list.children ?? []) : [];
  const hint = 'Make it a list such as [{"title": "…", "body": "…", "check": "npm test"}].';
  if (nodes.length === 0 || nodes.length > MAX_TASKS)
    throw new LorepinError("BAD_FILE", `${file} does not hold from 1 to ${MAX_TASKS} tasks.`, { hint });
  return nodes.map((node) => {
    const { data: task, error } = taskSchema.safeParse(getNodeValue(node));
    if (!task) {
      const problems = error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; ");
      const problem = `${file} has a wrong task at line ${lineAt(text, node.offset)} (${oneLine(problems)}).`;
      throw new LorepinError("BAD_FILE", problem, { hint });
    }
    const data = findNodeAtLocation(node, ["data"]);
    return {
      title: redact(task.title),
      body: redact(task.body),
      data: data ? redactedData(asJson(data, text)) : null,
      type: task.task_type ?? classifyTask(task.title, task.body),
      agent: task.agent ?? usualAgent,
      source: "user",
      check: task.check ?? null,
      format: null,
      protocol: null,
    };
  });
}
