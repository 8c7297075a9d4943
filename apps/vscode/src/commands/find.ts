import { ago } from "@lorepin/core-store/internal";
import { commands, type QuickPickItem, Range, window } from "vscode";
import { inLabel } from "../text.ts";
import { ask } from "./ask.ts";
import { attended, type Command, inProject } from "./register.ts";

const LIMIT = 20;

function selectedWords(): string {
  const editor = window.activeTextEditor;
  return editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
}

function pick<Item extends QuickPickItem>(items: Item[], query: string): Thenable<Item | undefined> {
  const placeHolder = items.length > 0 ? `Found for “${query}”` : `Nothing was found for “${query}”`;
  return window.showQuickPick(items, { placeHolder, matchOnDescription: true, matchOnDetail: true });
}

const search = inProject(({ project }) =>
  ask(
    {
      title: `Search the code of ${project.name}`,
      prompt: "A question, a name or an error message.",
      value: selectedWords(),
    },
    async (query) => {
      const { data: hits } = await attended(project.run("search", { query, limit: LIMIT }));
      const items = hits.map(({ path, purpose, matches: [match] }) => ({
        label: inLabel(path),
        description: inLabel(match?.symbol?.name ?? ""),
        detail: inLabel(match?.text ?? purpose ?? ""),
        path,
        line: (match?.line ?? 1) - 1,
      }));
      const chosen = await pick(items, query);
      if (chosen)
        await window.showTextDocument(project.uriOf(chosen.path), {
          selection: new Range(chosen.line, 0, chosen.line, 0),
        });
    },
  ),
);

const recall = inProject(({ project, pages }) =>
  ask(
    {
      title: `Recall in ${project.name}`,
      prompt: "Looks through notes, conversations, todos and commits.",
      value: selectedWords(),
    },
    async (query) => {
      const { data: hits } = await attended(project.run("recall", { query, limit: LIMIT }));
      const items = hits.map(({ id, kind, text, state = "current", at }) => ({
        label: `${state === "current" ? "" : "$(warning) Stale: "}${inLabel(text, 120)}`,
        description: `${kind}, ${ago(at)}`,
        id,
        isNote: kind === "note",
      }));
      const chosen = await pick(items, query);
      if (chosen?.isNote)
        await commands.executeCommand("lorepin.note.open", { root: project.root, id: chosen.id });
      else if (chosen)
        await pages.show(
          `${project.name} recall`,
          (await attended(project.run("recall", { around: chosen.id }))).text,
        );
    },
  ),
);

export const FIND_COMMANDS: Record<string, Command> = { search, recall };
