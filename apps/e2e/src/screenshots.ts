// Takes a picture of each view of the dashboard, in both themes and in a narrow window, and one of the extension,
// into the given folder.
import { resolve } from "node:path";
import { Sandbox, startServer } from "@lorepin/testkit";
import { launchBrowser } from "@lorepin/testkit/browser";
import { startEditor } from "./editor.ts";
import { showcase } from "./showcase/showcase.ts";
import { openView, VIEWS } from "./views.ts";

const WINDOWS = [
  ["light", "light", 1280],
  ["dark", "dark", 1280],
  ["narrow", "light", 390],
] as const;

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "screenshots");
using box = new Sandbox();
const repo = await showcase(box);
await using server = await startServer(repo, "dashboard");
await using browser = await launchBrowser(box);
for (const [name, colorScheme, width] of WINDOWS) {
  const page = await browser.newPage({ colorScheme, viewport: { width, height: 760 } });
  await page.goto(server.url);
  for (const view of VIEWS) {
    await openView(page, view);
    // The sandbox has a temporary path, which says nothing to a reader.
    await page
      .locator(".checkout .path")
      .evaluateAll((all) => all.map((it) => it.setAttribute("hidden", "")));
    await page.screenshot({
      path: `${folder}/${view.link.toLowerCase().replace(" ", "-")}-${name}.png`,
      fullPage: true,
    });
  }
}

await using editor = await startEditor(box, repo.path);
await editor.showSideBar();
await editor.command("Problems: Focus on Problems View");
await editor.view("Notes").getByRole("treeitem").first().click();
await editor.page.locator(".codelens-decoration").getByText("Stale").first().waitFor();
await editor.showQuickFixes();
await editor.page.screenshot({ path: `${folder}/vscode.png` });
