// Reading conversations, and asking why code is as it is.
import { ago } from "@lorepin/core-store/internal";
import { type TextEditor, window } from "vscode";
import { lineMap, savedText } from "../lines.ts";
import type { EditorProject } from "../project.ts";
import { conversationPage } from "../reader/conversation.ts";
import { whyPage } from "../reader/why.ts";
import { inLabel, shorten } from "../text.ts";
import { selectedLines } from "./anchor-targets.ts";
import { ask } from "./ask.ts";
import { type EditorCommand, inProject, type ProjectCall, withProgress } from "./register.ts";

const WHY_LIMIT = 20;

/** `id` may also be that of a message, a commit or a hand-off, and the reader then opens there. */
export async function showConversation({ project, panels, id, part }: ProjectCall): Promise<void> {
  const { data } = await withProgress(project.run("conversations part", { id, ...part }));
  panels.show("conversation", {
    title: shorten(data.title, 40),
    isScrolledToEnd: Boolean(part?.before || part?.end),
    body: (link) => conversationPage(data, project, link),
  });
}

const pickConversation = inProject(async (call) => {
  const { project } = call;
  const items = (await project.conversations()).map(({ id, shortId, title, branch, endedAt }) => ({
    label: inLabel(title),
    description: inLabel([endedAt && ago(endedAt), branch, shortId].filter(Boolean).join(", ")),
    id,
  }));
  const byId = { label: "Open by an id…", alwaysShow: true, id: undefined };
  const title = `Conversations in ${project.label}`;
  const chosen = await window.showQuickPick([...items, byId], { title, matchOnDescription: true });
  if (chosen?.id) await showConversation({ ...call, id: chosen.id });
  else if (chosen)
    await ask(
      {
        title: `Open by an id in ${project.label}`,
        prompt: "The id of a conversation, or of a message or commit in one.",
      },
      (id) => showConversation({ ...call, id }),
    );
});

/** The selected lines, or the cursor's. On a symbol's first line the cursor stands for the whole symbol. */
async function askedLines(
  project: EditorProject,
  editor: TextEditor,
  path: string,
): Promise<{ first: number; last: number; subject: string }> {
  const [first, last] = selectedLines(editor);
  const { data: spans } = await project.run("symbols", { path, text: editor.document.getText() });
  const span = first === last && spans.find(({ start }) => start === first);
  if (span) return { first: span.top, last: span.end, subject: span.name };
  return { first, last, subject: first === last ? `line ${first}` : `lines ${first}-${last}` };
}

const why: EditorCommand = async (services) => {
  const editor = window.activeTextEditor;
  const project = services.projects.of(editor?.document.uri);
  const path = editor && project?.pathOf(editor.document.uri);
  if (!editor || !project || !path)
    throw new Error("Put the cursor in a file of a project where Lorepin is set up.");
  const { first, last, subject } = await askedLines(project, editor, path);
  const saved = lineMap(editor.document.getText(), await savedText(editor.document.uri))
    .slice(first - 1, last)
    .flatMap(({ line, isKept }) => (isKept ? line + 1 : []));
  if (saved.length === 0)
    return void window.showInformationMessage("That is an unsaved edit, so it has no history yet.");
  const place = `${path}:${saved[0]}-${saved.at(-1)}`;
  const { data } = await withProgress(project.run("why", { place, limit: WHY_LIMIT }));
  services.panels.show("why", {
    title: `Why ${shorten(subject, 40)}`,
    body: (link) => whyPage(data, subject, project, link),
  });
};

export const HISTORY_COMMANDS: Record<string, EditorCommand> = {
  "conversation.show": inProject(showConversation),
  conversations: pickConversation,
  why,
};
