// What the dashboard's tests share.
import { Sandbox } from "@lorepin/testkit";
import { type Browser, launchBrowser } from "@lorepin/testkit/browser";
import axe from "axe-core";
import { afterAll, beforeAll } from "vitest";
import { openView } from "../src/views.ts";

/** Starts a browser for the calling file. `shared` is a sandbox that lasts as long. */
export function useBrowser() {
  const shared = new Sandbox();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser(shared);
  });
  afterAll(async () => {
    await browser?.close();
    shared[Symbol.dispose]();
  });

  /** A tab that notes each error of the page and each request that it makes. */
  async function open(url, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const [faults, requests] = [[], []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (it) => requests.push(it));
    // Less than the time after which the page refreshes anyway, so that only its pulse can bring news.
    page.setDefaultTimeout(15_000);
    await page.goto(url);
    return Object.assign(page, { faults, asked: requests });
  }

  return { shared, open };
}

export const see = (page, text) =>
  page.getByRole("main").getByText(text).filter({ visible: true }).first().waitFor();
export const goTo = (page, link) => openView(page, { link, texts: [] });
export const json = (repo, ...args) => JSON.parse(repo.lorepin(...args, "--json"));

export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ preload: false }));
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export function plainProject(box) {
  const repo = box.repo("shop", { "src/cart.js": "export function total(cents) {\n  return cents;\n}\n" });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}
