// What a dispatched agent gets of the project's memory.

import { allClientsExclusions } from "@lorepin/clients/internal";
import { type Context, type Host, loadSettings, refusal, runOperation } from "@lorepin/core-store";
import { recallTool } from "@lorepin/recall";
import { briefOfOtherBranch, briefSettings, buildBrief, readNewWork } from "@lorepin/session-memory/internal";
import { refsTool, searchTool } from "@lorepin/summarizer/internal";
import type { LookUpTool } from "../tools/tool.ts";

const OPERATIONS = { search: searchTool, refs: refsTool, recall: recallTool };

/** The brief for the checkout, or for a branch that it is not on. */
export async function briefForAgent(context: Context, otherBranch: string | null): Promise<string> {
  const project = { ...context.project(), exclusions: allClientsExclusions(context.project()) };
  const { maxCharacters } = await loadSettings(briefSettings, project.location, context.env);
  await readNewWork(context.project());
  if (otherBranch !== null) return briefOfOtherBranch(project, otherBranch, maxCharacters);
  return (await buildBrief(project, { budget: maxCharacters, isForDispatch: true })).text;
}

/** Calls one of Lorepin's own tools. A failure is thrown. */
export async function lookUp(tool: LookUpTool, input: object, host: Host): Promise<string> {
  const { text, failed, warnings } = await runOperation(OPERATIONS[tool], input, host);
  if (failed) throw refusal(text, "");
  return [text, ...warnings].join("\n");
}
