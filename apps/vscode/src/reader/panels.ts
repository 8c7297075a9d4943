// Pages for reading. They load nothing from the network, and run only the commands that the extension put on them.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { commands, type Disposable, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { Html, html } from "./html.ts";

const MEDIA = Uri.file(join(__dirname, "../media"));

/** A button sends its key, and nothing else. */
const SCRIPT = `const editor = acquireVsCodeApi();
addEventListener("click", ({ target }) => target.dataset.key && editor.postMessage(target.dataset.key));
addEventListener("load", () => {
  const marked = document.querySelector("[aria-current]");
  marked ? marked.scrollIntoView() : scrollTo(0, document.body.dataset.atEnd ? document.body.scrollHeight : 0);
});`;

/** Makes a button that looks like a link, and runs a command. */
export type LinkTo = (label: string, command: string, argument: unknown) => Html;

interface ReaderPage {
  title: string;
  isScrolledToEnd?: boolean;
  body(link: LinkTo): Html;
}

interface OpenPanel {
  panel: WebviewPanel;
  links: Map<string, [command: string, argument: unknown]>;
}

/** There is one panel of each kind. */
export class ReaderPanels implements Disposable {
  readonly #open = new Map<string, OpenPanel>();

  /** Why opens beside the code, and a conversation beside the Why that led to it. */
  #create(kind: string): OpenPanel {
    const column = kind === "why" ? ViewColumn.Beside : ViewColumn.Active;
    const panel = window.createWebviewPanel(`lorepin.${kind}`, "", column, {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [MEDIA],
    });
    const open: OpenPanel = { panel, links: new Map() };
    panel.onDidDispose(() => this.#open.delete(kind));
    panel.webview.onDidReceiveMessage((key) => {
      const link = open.links.get(key);
      if (link) void commands.executeCommand(...link);
    });
    this.#open.set(kind, open);
    return open;
  }

  show(kind: "conversation" | "why", { title, isScrolledToEnd, body }: ReaderPage): void {
    const { panel, links } = this.#open.get(kind) ?? this.#create(kind);
    links.clear();
    const link: LinkTo = (label, command, argument) => {
      const key = randomUUID();
      links.set(key, [command, argument]);
      return html`<button data-key="${key}">${label}</button>`;
    };
    const [{ webview }, nonce] = [panel, randomUUID()];
    panel.title = title;
    webview.html = html`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
      <link rel="stylesheet" href="${webview.asWebviewUri(Uri.joinPath(MEDIA, "reader.css")).toString()}"></head>
      <body data-at-end="${isScrolledToEnd && "true"}"><main>${body(link)}</main>
      <script nonce="${nonce}">${new Html(SCRIPT)}</script></body></html>`.source;
    panel.reveal();
  }

  dispose(): void {
    for (const { panel } of [...this.#open.values()]) panel.dispose();
  }
}
