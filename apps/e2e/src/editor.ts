// A real VS Code with the packaged extension: code-server, driven in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Sandbox } from "@lorepin/testkit";
import { type Locator, launchBrowser, type Page } from "@lorepin/testkit/browser";
import { CODE_SERVER } from "./clients.ts";

const VSIX = join(import.meta.dirname, "../../vscode/dist/lorepin.vsix");
const [NODE, ENTRY] = [
  join(CODE_SERVER, "bin/node"),
  join(CODE_SERVER, "share/code-server/out/node/entry.js"),
];

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  // A document or the reader may take the focus some time after it has opened.
  "workbench.quickOpen.closeOnFocusLost": false,
  "files.autoSave": "off",
  "js/ts.validate.enabled": false,
  "extensions.autoCheckUpdates": false,
  "telemetry.telemetryLevel": "off",
  "security.workspace.trust.startupPrompt": "never",
};

export class Editor {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get statusBar(): Locator {
    return this.page.locator('[id="lorepin.lorepin-vscode.status"]');
  }

  /** The text of the document at hand. */
  get text(): Locator {
    return this.page.locator(".editor-instance .view-lines").first();
  }

  view(name: string): Locator {
    return this.page
      .locator(".sidebar .pane")
      .filter({ has: this.page.getByRole("button", { name: new RegExp(`^${name} Section`) }) });
  }

  /** The page in the reader's panel that was opened last. */
  get reader(): Locator {
    return this.page
      .locator("iframe.webview")
      .last()
      .contentFrame()
      .locator("#active-frame")
      .contentFrame()
      .getByRole("main");
  }

  toast(text: string): Locator {
    return this.page.locator(".notification-toast").filter({ hasText: text });
  }

  /** Chooses from a row's context menu. */
  async act(row: Locator, action: string): Promise<void> {
    await row.click({ button: "right" });
    await this.page.getByRole("menuitem", { name: action }).hover();
    await this.page.keyboard.press("Enter");
  }

  /** Clicks a button that only shows while the pointer is on its row. The view must have drawn the last change. */
  async press(place: Locator, button: string): Promise<void> {
    await place.hover();
    await place.getByRole("button", { name: button, exact: true }).click();
  }

  choice(text: string): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: text }).first();
  }

  async #quickOpen(typed: string, choice: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.choice(choice).click();
  }

  command(title: string): Promise<void> {
    return this.#quickOpen(`>${title}`, title);
  }

  async open(file: string, line = 1): Promise<void> {
    const name = file.split("/").at(-1) ?? "";
    await this.#quickOpen(`${file}:${line}`, name);
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  /** Types into the box with that title. */
  async answer(title: string, text: string): Promise<void> {
    await this.page.locator(".quick-input-title").filter({ hasText: title }).waitFor();
    const box = this.page.locator(".quick-input-box input");
    await box.fill(text);
    await box.press("Enter");
  }

  /** The editor drops the request if a language's own problems come in meanwhile. */
  async showQuickFixes(): Promise<Locator> {
    const menu = this.page.locator(".action-widget").filter({ hasText: "Quick Fix" });
    for (let tries = 0; tries < 30 && !(await menu.isVisible()); tries++) {
      await this.page.keyboard.press("Control+.");
      await this.page.waitForTimeout(1000);
    }
    return menu;
  }

  showSideBar(): Promise<void> {
    return this.page.locator('.activitybar .action-label[aria-label^="Lorepin"]').click();
  }
}

/** VS Code in a browser now and then opens a workspace's file with no folders, and keeps it so until it is loaded again. */
async function waitForFolders(page: Page, tries = 3): Promise<void> {
  try {
    await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor({ timeout: 15_000 });
  } catch (error) {
    if (tries === 1) throw error;
    await page.reload();
    await waitForFolders(page, tries - 1);
  }
}

/** `path` is a folder or a workspace's file. */
export async function startEditor(
  box: Sandbox,
  path: string,
  { isTrusted = true } = {},
): Promise<Editor & AsyncDisposable> {
  box.home.write(".local/share/code-server/User/settings.json", JSON.stringify(SETTINGS));
  const installed = box.run(NODE, [ENTRY, "--install-extension", VSIX]);
  if (installed.status !== 0) throw new Error(installed.stdout + installed.stderr);
  const flags = [
    "--auth=none",
    "--bind-addr=127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    ...(isTrusted ? ["--disable-workspace-trust"] : []),
  ];
  const env = { ...box.env, TMPDIR: box.folder("tmp").path };
  const server = spawn(NODE, [ENTRY, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const [ended, listening] = [once(server, "exit"), Promise.withResolvers<string>()];
  createInterface(server.stdout).on("line", (line) => {
    const url = line.match(/HTTP server listening on (\S+)/)?.[1];
    if (url) listening.resolve(url);
  });
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(async () => {
    process.kill(-Number(server.pid), "SIGKILL");
    await ended;
  });
  const url = await Promise.race([
    listening.promise,
    ended.then(() => Promise.reject(new Error("code-server ended at once."))),
  ]);
  const page = await cleanUp
    .use(await launchBrowser(box))
    .newPage({ viewport: { width: 1280, height: 760 } });
  const isWorkspace = path.endsWith(".code-workspace");
  await page.goto(`${url}?${new URLSearchParams({ [isWorkspace ? "workspace" : "folder"]: path })}`);
  if (isWorkspace) await waitForFolders(page);
  await page.locator('.activitybar .action-label[aria-label^="Lorepin"]').waitFor({ timeout: 60_000 });
  const kept = cleanUp.move();
  return Object.assign(new Editor(page), { [Symbol.asyncDispose]: () => kept.disposeAsync() });
}
