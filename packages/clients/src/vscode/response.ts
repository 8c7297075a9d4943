// The parts of a response, as the chat view shows them: text, tool calls and edits.

import { basename } from "node:path";
import { asList, asObject, asText, asTime, type JsonObject } from "../json.ts";
import type { Step } from "../transcripts/steps.ts";
import { pathOf } from "./workspaces.ts";

/** The values of `isConfirmed.type` for a call that the user denied or skipped. */
const REFUSED: unknown[] = [0, 5];
const OPENING_FENCE = /`{3,}[^\n`]*\s*$/;
const UP_TO_CLOSING_FENCE = /^[\s\S]*?(?:`{3,}|$)/;

/** A remote window's extensions may name its files as that window does. */
function editedPath(uri: unknown): string {
  const file = asObject(uri);
  return pathOf(file.scheme === "vscode-remote" ? { scheme: "file", path: file.path } : uri);
}

/** Every saved call says that it is complete, so only its data shows whether it has ended. */
function commandSteps({ isConfirmed }: JsonObject, data: JsonObject): Step[] {
  const { original, userEdited } = asObject(data.commandLine);
  const { exitCode, timestamp } = asObject(data.terminalCommandState);
  const { text } = asObject(data.terminalCommandOutput);
  if (isConfirmed === false || REFUSED.includes(asObject(isConfirmed).type) || data.isBackground) return [];
  const command: Step = {
    type: "command",
    at: asTime(timestamp),
    command: asText(userEdited ?? original ?? data.command),
    dir: editedPath(data.cwd),
    output: typeof text === "string" ? text : undefined,
  };
  if (typeof exitCode === "number") return [{ ...command, exitCode }];
  return isConfirmed ? [{ type: "pending" }, command] : [{ type: "pending" }];
}

function callSteps(call: JsonObject): Step[] {
  const data = asObject(call.toolSpecificData);
  const bySubagent = call.subAgentInvocationId ? true : undefined;
  if (data.kind === "terminal") return commandSteps(call, data).map((it) => ({ ...it, bySubagent }));
  if (data.kind === "subagent")
    return [data.result ? { type: "report", text: asText(data.result) } : { type: "pending" }];
  if (data.kind !== "todoList" || bySubagent) return [];
  const tasks = asList(data.todoList).map(({ title, status }) => ({
    content: title,
    status: asText(status).replace("-", "_"),
  }));
  return [{ type: "tasks", tasks }];
}

/** An edit that failed or was refused has no such part, or one without changes. */
function editSteps({ kind, uri, edits, done }: JsonObject, created: boolean | undefined): Step[] {
  const changes = asList(Array.isArray(edits) ? edits.flat() : []);
  if (kind === "workspaceEdit")
    return changes.flatMap(({ oldResource, newResource }): Step[] => [
      { type: "edit", path: editedPath(oldResource), deleted: true },
      { type: "edit", path: editedPath(newResource) },
    ]);
  const after = changes.map(({ text }) => asText(text)).join("\n");
  const edit: Step[] = changes.length > 0 ? [{ type: "edit", path: editedPath(uri), after, created }] : [];
  return done === false ? [{ type: "pending" }, ...edit] : edit;
}

/** A reply that names a file or a symbol has a part of its own for the name. */
function referenceText({ name, inlineReference }: JsonObject): string {
  const target = asObject(inlineReference);
  return `\`${asText(name ?? target.name) || basename(asText(asObject(target.uri ?? target).path))}\``;
}

export function responseSteps(response: unknown): Step[] {
  const steps: Step[] = [];
  let [text, isInEdit, lastTool] = ["", false, ""];
  // The view shows an edit inside a code block, whose fences are in the text around it.
  const endText = (): void => {
    const said = (isInEdit ? text.replace(UP_TO_CLOSING_FENCE, "") : text).trim();
    if (said) steps.push({ type: "reply", text: said });
    [text, isInEdit] = ["", isInEdit && !text.includes("```")];
  };
  for (const part of asList(response)) {
    const kind = asText(part.kind);
    if (kind === "" || kind === "markdownVuln") text += asText(part.value ?? asObject(part.content).value);
    else if (kind === "inlineReference") text += referenceText(part);
    else if (kind === "codeblockUri" && part.isEdit) {
      text = text.replace(OPENING_FENCE, "");
      endText();
      isInEdit = true;
    } else if (kind === "toolInvocationSerialized") {
      endText();
      lastTool = asText(part.toolId);
      steps.push(...callSteps(part));
    } else if (/^(?:textEditGroup|notebookEditGroup|workspaceEdit)$/.test(kind)) {
      endText();
      steps.push(...editSteps(part, lastTool === "copilot_createFile" || undefined));
    }
  }
  endText();
  return steps;
}
