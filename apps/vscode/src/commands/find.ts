import { isLorepinError } from "@lorepin/core-store";
import { ago } from "@lorepin/core-store/internal";
import { commands, type QuickPickItem, Range, window, workspace } from "vscode";
import { lineMap, savedText } from "../lines.ts";
import type { EditorProject } from "../project.ts";
import { inLabel } from "../text.ts";
import { ask } from "./ask.ts";
import { showConversation } from "./history.ts";
import { type EditorCommand, ignoringRow, inProject, withProgress } from "./register.ts";

const LIMIT = 20;

function selectedWords(): string {
  const editor = window.activeTextEditor;
  return editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
}

function pick<Item extends QuickPickItem>(
  items: Item[],
  query: string,
  { label }: EditorProject,
): Thenable<Item | undefined> {
  const placeHolder =
    items.length > 0 ? `Found in ${label} for “${query}”` : `Nothing was found in ${label} for “${query}”`;
  return window.showQuickPick(items, { placeHolder, matchOnDescription: true, matchOnDetail: true });
}

const search = inProject(({ project }) => {
  const prompt = "A question, a name or an error message.";
  return ask(
    { title: `Search the code of ${project.label}`, prompt, value: selectedWords() },
    async (query) => {
      const { data: hits } = await withProgress(project.run("search", { query, limit: LIMIT }));
      const items = await Promise.all(
        hits.map(async ({ path, purpose, matches: [match] }) => ({
          label: inLabel(path),
          description: inLabel(match?.symbol?.name ?? ""),
          detail: inLabel(match?.text ?? purpose ?? ""),
          uri: project.uriOf(path),
          // The file may change while the list is open, and the line counts in the text that was searched.
          searched: await savedText(project.uriOf(path)),
          line: (match?.line ?? 1) - 1,
        })),
      );
      const chosen = await pick(items, query, project);
      if (!chosen) return;
      const document = await workspace.openTextDocument(chosen.uri);
      const line = lineMap(chosen.searched, document.getText())[chosen.line]?.line ?? chosen.line;
      await window.showTextDocument(document, { selection: new Range(line, 0, line, 0) });
    },
  );
});

const recall = inProject((call) => {
  const { project, pages, root } = call;
  const prompt = "Looks through notes, conversations, todos and commits.";
  return ask({ title: `Recall in ${project.label}`, prompt, value: selectedWords() }, async (query) => {
    const { data: hits } = await withProgress(project.run("recall", { query, limit: LIMIT }));
    const items = hits.map((hit) => ({
      label: `${(hit.state ?? "current") === "current" ? "" : "$(warning) Stale: "}${inLabel(hit.text, 120)}`,
      description: `${hit.kind}, ${ago(hit.at)}`,
      hit,
    }));
    const chosen = await pick(items, query, project);
    if (!chosen) return;
    const { id, kind } = chosen.hit;
    if (kind === "note") return commands.executeCommand("lorepin.note.open", { root, id });
    try {
      if (["message", "handoff", "commit"].includes(kind)) return await showConversation({ ...call, id });
    } catch (error) {
      // Not every commit was made in a conversation.
      if (kind !== "commit" || !isLorepinError(error, "NOT_FOUND")) throw error;
    }
    return pages.show("recall", (await withProgress(project.run("recall", { around: id }))).text, project);
  });
});

export const FIND_COMMANDS: Record<string, EditorCommand> = { search, recall: ignoringRow(recall) };
