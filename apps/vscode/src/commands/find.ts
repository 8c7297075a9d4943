import { ago } from "@lorepin/core-store/internal";
import { commands, type QuickPickItem, Range, window } from "vscode";
import { inLabel } from "../text.ts";
import { ask } from "./ask.ts";
import { type EditorCommand, inProject, withProgress } from "./register.ts";

const LIMIT = 20;

function selectedWords(): string {
  const editor = window.activeTextEditor;
  return editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
}

function pick<Item extends QuickPickItem>(items: Item[], query: string): Thenable<Item | undefined> {
  const placeHolder = items.length > 0 ? `Found for “${query}”` : `Nothing was found for “${query}”`;
  return window.showQuickPick(items, { placeHolder, matchOnDescription: true, matchOnDetail: true });
}

const search = inProject(({ project }) => {
  const prompt = "A question, a name or an error message.";
  return ask(
    { title: `Search the code of ${project.name}`, prompt, value: selectedWords() },
    async (query) => {
      const { data: hits } = await withProgress(project.run("search", { query, limit: LIMIT }));
      const items = hits.map(({ path, purpose, matches: [match] }) => ({
        label: inLabel(path),
        description: inLabel(match?.symbol?.name ?? ""),
        detail: inLabel(match?.text ?? purpose ?? ""),
        path,
        line: (match?.line ?? 1) - 1,
      }));
      const chosen = await pick(items, query);
      if (!chosen) return;
      const selection = new Range(chosen.line, 0, chosen.line, 0);
      await window.showTextDocument(project.uriOf(chosen.path), { selection });
    },
  );
});

const recall = inProject(({ project, pages }) => {
  const prompt = "Looks through notes, conversations, todos and commits.";
  return ask({ title: `Recall in ${project.name}`, prompt, value: selectedWords() }, async (query) => {
    const { data: hits } = await withProgress(project.run("recall", { query, limit: LIMIT }));
    const items = hits.map(({ id, kind, text, state = "current", at }) => ({
      label: `${state === "current" ? "" : "$(warning) Stale: "}${inLabel(text, 120)}`,
      description: `${kind}, ${ago(at)}`,
      id,
      isNote: kind === "note",
    }));
    const chosen = await pick(items, query);
    if (!chosen) return;
    if (chosen.isNote)
      return commands.executeCommand("lorepin.note.open", { root: project.root, id: chosen.id });
    const { text } = await withProgress(project.run("recall", { around: chosen.id }));
    return pages.show(`${project.name} recall`, text);
  });
});

export const FIND_COMMANDS: Record<string, EditorCommand> = { search, recall };
