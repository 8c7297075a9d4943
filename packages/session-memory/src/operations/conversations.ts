import { defineOperation, LorepinError } from "@lorepin/core-store";
import { branchField, oneLine, pageFooter, paging, plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import { forkOriginOf } from "../conversations/forks.ts";
import { type ConversationTarget, findConversation } from "../conversations/ids.ts";
import { paginate } from "../conversations/pages.ts";
import { type ConversationPage, renderList, renderPage } from "../conversations/render.ts";
import { type ConversationStep, stepsOf } from "../conversations/steps.ts";
import { listConversations, summaryOf } from "../conversations/summaries.ts";
import { conversationIdField } from "./fields.ts";

export const conversationsList = defineOperation({
  name: "conversations list",
  summary: "List the conversations with coding agents, newest first",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    branch: branchField().optional().describe("Only those on this branch; . is the current one"),
    ...paging("conversations", 20),
  }),
  letters: { branch: "b" },
  async run(context, { branch, ...page }) {
    const project = context.project();
    const name = branch === "." ? ((await project.branch()) ?? "") : branch;
    return listConversations(project.store, { ...page, branch: name });
  },
  render(found, page, style) {
    if (found.length === 0)
      return page.branch || page.skip
        ? "No conversations match."
        : "No conversations are recorded. Work with a coding agent here first.";
    const footer = [
      ...pageFooter("conversations", found.length, page),
      "To read one: lorepin conversations show <id>",
    ];
    return [...renderList(found, style), style.paint("dim", footer.join(" "))].join("\n");
  },
});

/** A message or a commit opens on its page, and a hand-off where the conversation came to its branch. */
function openingPage(pages: ConversationStep[][], { kind, id, session, branch }: ConversationTarget): number {
  if (kind === "conversation") return 1;
  const isWanted = (step: ConversationStep): boolean =>
    kind === "handoff"
      ? step.branch === branch
      : (step.kind === "message" && step.id === id) || (step.kind === "commit" && step.sha === id);
  const index = pages.findIndex((steps) => steps.some(isWanted));
  if (index >= 0 || kind !== "message") return Math.max(index, 0) + 1;
  throw new LorepinError("NOT_FOUND", `The message ${id} was in a turn that has been rewound.`, {
    hint: `The rest is in conversation ${oneLine(session)}.`,
  });
}

export const conversationsShow = defineOperation({
  name: "conversations show",
  summary: "Show a conversation's turns, edits, checks and commits, a page at a time",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    id: conversationIdField(),
    page: z
      .int()
      .min(1)
      .optional()
      .describe("The page to show; by default the first, or the one with the message"),
  }),
  positional: ["id"],
  async run(context, given): Promise<ConversationPage> {
    const { store } = context.project();
    const { target, session } = await findConversation(context, given.id);
    const pages = paginate(stepsOf(store, session.id));
    const page = given.page ?? openingPage(pages, target);
    const steps = pages[page - 1];
    if (!steps)
      throw new LorepinError("NOT_FOUND", `The conversation has only ${plural(pages.length, "page")}.`, {
        hint: `Ask for page ${pages.length} to see its end.`,
      });
    return {
      ...summaryOf(store, session),
      forkedFrom: forkOriginOf(store, session.id),
      page,
      pages: pages.length,
      marked: target.kind === "message" ? target.id : null,
      steps,
    };
  },
  render: (found, _input, style, { isToolCall }) => renderPage(found, style, isToolCall),
});
