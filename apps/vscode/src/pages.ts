// A command's answer opens as a document that cannot be edited, and leaves no file behind.
import {
  Disposable,
  DocumentLink,
  EventEmitter,
  languages,
  Range,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import type { EditorProject } from "./project.ts";

const SCHEME = "lorepin";

export class ResultPages implements Disposable {
  readonly #pages = new Map<string, { text: string; project?: EditorProject }>();
  readonly #changed = new EventEmitter<Uri>();
  readonly #providers = Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.#changed.event,
      provideTextDocumentContent: ({ path }) =>
        this.#pages.get(path)?.text ?? "Run the command again to see this.",
    }),
    languages.registerDocumentLinkProvider(
      { scheme: SCHEME },
      { provideDocumentLinks: (document) => this.#conversationLinks(document) },
    ),
  );

  /** A title that ends in .diff is highlighted as one. */
  async show(title: string, text: string, project?: EditorProject): Promise<void> {
    const name = project ? `${project.label} ${title}` : title;
    const uri = Uri.from({ scheme: SCHEME, path: `/${name.replace(/[/\\]/g, "-")}` });
    this.#pages.set(uri.path, { text: `${text}\n`, project });
    this.#changed.fire(uri);
    await window.showTextDocument(uri, { preview: true });
  }

  /** A word becomes a link only if it is the id of one of the project's conversations. */
  async #conversationLinks(document: TextDocument): Promise<DocumentLink[]> {
    const project = this.#pages.get(document.uri.path)?.project;
    if (!project) return [];
    const ids = new Map((await project.conversations()).map(({ id, shortId }) => [shortId, id]));
    return [...document.getText().matchAll(/[\w-]+/g)].flatMap(({ 0: word, index }) => {
      if (!ids.has(word)) return [];
      const query = encodeURIComponent(JSON.stringify([{ root: project.root, id: ids.get(word) }]));
      const range = new Range(document.positionAt(index), document.positionAt(index + word.length));
      const link = new DocumentLink(range, Uri.parse(`command:lorepin.conversation.show?${query}`));
      return Object.assign(link, { tooltip: "Read the conversation" });
    });
  }

  dispose(): void {
    Disposable.from(this.#providers, this.#changed).dispose();
  }
}
