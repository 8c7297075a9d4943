import { readdirSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "@lorepin/core-store/internal";
import { ClaudeSession, Sandbox, toldBy } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";

test("a prompt is answered without the code index, which is then built in the background", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", {
    "src/a.js": "export function computeVoucherExpiry(voucher) {\n  return voucher.issuedAt + YEAR;\n}\n",
    ...Object.fromEntries(
      ["cart", "tax", "mail", "stock"].map((it) => [`src/${it}.js`, `export const ${it} = 0;\n`]),
    ),
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  const send = (prompt: string) =>
    toldBy(new ClaudeSession(repo).hook("UserPromptSubmit", { prompt }).stdout);
  const byText = "computeVoucherExpiry is a day off";
  expect(send(byText)).toBe("");
  await vi.waitFor(() => expect(send(byText)).toContain("src/a.js"), { timeout: 60_000, interval: 300 });
  expect(JSON.parse(repo.lorepin("related", "--json", byText))).toMatchObject({ files: ["src/a.js"] });
});

test("no second indexer is started while one runs, and one that was cut off is started again", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "src/cart.js": "export const total = 0;\n" });
  repo.lorepin("init", "--no-install", "--no-instructions");
  const folder = join(repo.path, ".git/lorepin");
  const isIndexed = () => readdirSync(folder).some((name) => name.startsWith("recall-indexed-"));
  const send = () => new ClaudeSession(repo).hook("UserPromptSubmit", { prompt: "yes" });
  {
    using held = tryLock(join(folder, "indexing.lock"));
    expect(held).toBeDefined();
    send();
    repo.with({ LOREPIN_BACKGROUND: "1" }).lorepin("related", "--index");
    expect(isIndexed()).toBe(false);
  }
  send();
  await vi.waitFor(() => expect(isIndexed()).toBe(true), { timeout: 60_000 });
});
