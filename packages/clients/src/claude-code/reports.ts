// A subagent's final report reaches the main conversation as a tool's result, or later as a notification.

import { asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import { reportFacts } from "../transcripts/reader.ts";

const ESCAPES: Record<string, string> = { lt: "<", gt: ">", amp: "&" };
/** What the client adds to a report for the model. */
const TRAILER = /\s*^agentId: \w+[\s\S]*/m;

export function reportInResult(tool: string, output: string, details: JsonObject): Fact[] {
  const task = asObject(details.task);
  if (task.task_type === "local_agent" && task.status === "completed")
    return reportFacts(asText(task.output));
  if (tool !== "Task" && tool !== "Agent") return [];
  const isDone = details.status ? details.status === "completed" : !output.startsWith("Async agent launched");
  return isDone ? reportFacts(contentText(details.content) || output.replace(TRAILER, "")) : [];
}

export function reportInNotification(content: unknown): Fact[] {
  const text = contentText(content).trimStart();
  if (!text.startsWith("<task-notification>") || !text.includes("<status>completed<")) return [];
  const [start, end] = [text.indexOf("<result>"), text.lastIndexOf("</result>")];
  if (start < 0 || end < start) return [];
  const report = text.slice(start + "<result>".length, end);
  return reportFacts(report.replace(/&(lt|gt|amp);/g, (all, name) => ESCAPES[name] ?? all));
}
