// One part of a conversation, as a page.
import { existsSync } from "node:fs";
import { localTime, shortSha } from "@lorepin/core-store/internal";
import type { EngineResult } from "../engine.ts";
import type { EditorProject } from "../project.ts";
import { formatted, type Html, html } from "./html.ts";
import type { LinkTo } from "./panels.ts";

type Part = EngineResult<"conversations part">["data"];
type Step = Part["steps"][number];

const SPEAKERS = { user: "You", script: "Script", parent: "Delegating agent", subagent: "Subagent's report" };
const FORMS = {
  plan: "approved plan",
  interruption: "interrupting",
  rejection: "rejecting a tool call",
  answer: "answering",
};
const OUTCOMES = { passed: "Passed", failed: "Failed", unknown: "Ran" };
const CHANGES = { created: "Created", edited: "Edited", deleted: "Deleted" };

export const timeOf = (at: string): string => localTime(Date.parse(at));
export const joinFacts = (...facts: (string | false | null | undefined)[]): string =>
  facts.filter(Boolean).join(" · ");

const current = (isMarked: boolean): Html | false => isMarked && html` aria-current="true"`;

function message(step: Extract<Step, { kind: "message" }>, { clientName, marked }: Part): Html {
  const { id, at, speaker, form, question, text } = step;
  const isReply = speaker === "agent" || speaker === "subagent";
  return html`<article class="${isReply ? "reply" : "request"}"${current(id === marked)}>
    <header><b>${speaker === "agent" ? clientName : SPEAKERS[speaker]}</b>
      <span class="dim">${joinFacts(form && FORMS[form], timeOf(at))}</span></header>
    ${question && html`<p class="dim">Asked: ${question}</p>`}
    ${isReply ? formatted(text) : html`<p class="typed">${text}</p>`}</article>`;
}

function action(step: Exclude<Step, { kind: "message" }>, project: EditorProject, link: LinkTo): Html {
  switch (step.kind) {
    case "edit": {
      const uri = project.uriOf(step.path);
      const canOpen = project.pathOf(uri) !== undefined && existsSync(uri.fsPath);
      return html`${CHANGES[step.change]} ${canOpen ? link(step.path, "vscode.open", uri) : step.path}`;
    }
    case "check":
      return html`<b class="${step.outcome}">${OUTCOMES[step.outcome]}</b> <code>${step.command}</code>
        ${step.excerpt && html`<span class="dim">${step.excerpt}</span>`}`;
    case "commit":
      return html`Committed ${step.sha && html`<code>${shortSha(step.sha)}</code>`} ${step.subject}`;
    case "pull-request":
      return html`Pull request ${step.url}`;
    case "rewound":
      return html`The messages of rewound turns are left out here.`;
  }
}

export function conversationPage(part: Part, project: EditorProject, link: LinkTo): Html {
  const { id, title, clientName, branch, startedAt, forkedFrom, marked, steps, earlier, later } = part;
  const go = (label: string, target: object): Html =>
    link(label, "lorepin.conversation.show", { root: project.root, id, ...target });
  const stepOf = (step: Step): Html => {
    if (step.kind === "message") return message(step, part);
    const outside = "outside" in step && step.outside && `in ${step.outside}`;
    const labels = joinFacts(step.isRewound && "rewound turn", step.bySubagent && "subagent", outside);
    return html`<p class="action"${current(step.kind === "commit" && step.sha === marked)}>
      ${action(step, project, link)} <span class="dim">${labels}</span></p>`;
  };
  return html`<h1>${title}</h1>
    <p class="dim">${joinFacts(project.label, clientName, branch, startedAt && timeOf(startedAt), id)}</p>
    ${forkedFrom && html`<p>${go(forkedFrom.isCertain ? "Read the conversation that it was forked from" : "Read another conversation that begins the same way", { id: forkedFrom.id })}</p>`}
    ${earlier && html`<p class="paging">${go("Earlier messages", { part: { before: earlier } })} ${go("Go to the start", {})}</p>`}
    ${steps.map(stepOf)}
    ${later && html`<p class="paging">${go("Later messages", { part: { from: later } })} ${go("Go to the end", { part: { end: true } })}</p>`}`;
}
