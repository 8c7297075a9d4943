// A command's answer opens as a document that cannot be edited, and leaves no file behind.
import { Disposable, EventEmitter, Uri, window, workspace } from "vscode";

const SCHEME = "lorepin";

export class ResultPages implements Disposable {
  readonly #texts = new Map<string, string>();
  readonly #changed = new EventEmitter<Uri>();
  readonly #provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: this.#changed.event,
    provideTextDocumentContent: ({ path }) => this.#texts.get(path) ?? "Run the command again to see this.",
  });

  /** A title that ends in .diff is highlighted as one. */
  async show(title: string, text: string): Promise<void> {
    const uri = Uri.from({ scheme: SCHEME, path: `/${title.replace(/[/\\]/g, "-")}` });
    this.#texts.set(uri.path, `${text}\n`);
    this.#changed.fire(uri);
    await window.showTextDocument(uri, { preview: true });
  }

  dispose(): void {
    Disposable.from(this.#provider, this.#changed).dispose();
  }
}
