// The docs, and the shop in which their commands are typed.
import { chmodSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ClaudeSession, startServer } from "@lorepin/testkit";
import { marked } from "marked";
import { ROOT } from "../generated.ts";
import { workshop, write } from "./dispatch-helpers.ts";
import { json, remember } from "./helpers.ts";

export const PAGES = globSync(["*.md", "docs/**/*.md", "examples/*.md", "{apps,packages}/*/README.md"], {
  cwd: ROOT,
}).sort();

export function tokensOf(page: string, type: string) {
  const found = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), "utf8")), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

/** Each line of an `sh` block, and each command of a `console` block with what it is shown to print, if anything. */
export const commandsOf = (page: string) =>
  tokensOf(page, "code").flatMap(({ lang, text }) => {
    if (lang === "sh") return text.split("\n").map((line) => ({ line }));
    const typed = lang === "console" ? text.split(/^\$ /m).slice(1) : [];
    return typed
      .map((it) => it.trimEnd().split("\n"))
      .map(([line, ...rest]) => ({ line, shown: rest.join("\n") || undefined }));
  });

const CART = `/** Totals of a cart. */
import * as z from "zod";
import { sum } from "./lines.js";

export function total(lines: Line[], rate: number): number {
  return Math.round(sum(lines) * (1 - rate));
}

export class Cart {
  add(item: Line) {
    this.audit(z.object({}).parse(item));
  }

  private audit(item: Line) {}
}
`;

const FILES = {
  "package.json": '{ "name": "shop", "scripts": { "test": "true", "smoke": "true" } }',
  "src/cart.ts": CART,
  "src/gift.ts": "export const expiresAt = (sold) => sold + YEAR;\n",
  "src/discount.ts":
    "/** Takes a discount off a price. */\nexport function applyDiscount(price, rate) {\n  return price * (1 - rate);\n}\n",
  "test/discount.test.ts": 'test("a discount is rounded", () => {\n  expect(half(3)).toBe(2);\n});\n',
  "testing.md": "Write one test for each branch.\n",
};

export async function openShop() {
  const shop = await workshop({
    files: FILES,
    otherwise: ({ tools, messages }) => (tools && messages.length === 1 ? write("FIXED.md") : "Done."),
  });
  shop.box.withLorepin();
  const repo = shop.repo.with({ PATH: `${shop.box.path}/bin:${shop.box.env.PATH}` });
  return { ...shop, repo, servers: new AsyncDisposableStack() };
}

const firstId = (repo, group: string) => json(repo, group)[0].id;

/** What a page takes for granted before a command. A step gives the line to type, if it needs real ids or a yes. */
export const STEPS = [
  [/^lorepin (?:trust|install)/, (_shop, line) => line.replace(/(?=\s+#|$)/, " --yes")],
  [/^lorepin install/, ({ box }) => void box.folder("home/.claude")],
  [
    /^lorepin notes +# some commits later/,
    ({ repo }) => {
      repo.git("mv", "src/cart.ts", "src/basket.ts");
      repo.commit("Call it a basket");
      repo.commit("Round down", { "src/basket.ts": CART.replace("round", "floor") });
    },
  ],
  [/^lorepin todo done/, ({ repo }, line) => line.replace("3f", firstId(repo, "todo"))],
  [/^lorepin dispatch \w+ 3f2a/, ({ repo }, line) => line.replace("3f2a", firstId(repo, "dispatch"))],
  [
    /^lorepin protocol deprecate/,
    ({ repo }, line) =>
      line
        .replace("9c1f", firstId(repo, "protocol"))
        .replace("77ab", json(repo, "protocol", "register", "Test each branch, and each error.").id),
  ],
  [
    /^lorepin recall voucher/,
    ({ repo }) => {
      repo.git("switch", "--create", "gifts");
      new ClaudeSession(repo).user("Let a voucher expire.").end();
      remember(
        repo,
        "A voucher expires after a year",
        "--kind",
        "decision",
        "--why",
        "The law asks for one",
        "--about",
        "src/gift.ts#expiresAt",
      );
    },
  ],
  [/obsidian.vault/, ({ box }) => void box.folder("home/Notes")],
  [
    /^lorepin trust/,
    ({ repo }) => void repo.write(".lorepin/config.json", tokensOf("docs/automations.md", "code")[0].text),
  ],
  // No service manager runs for the sandbox's user.
  [/^lorepin daemon install/, ({ box }) => chmodSync(box.write("bin/systemctl", "#!/bin/sh\n"), 0o755)],
  [
    /^curl/,
    async ({ repo, servers }, line) => {
      const { port, token } = servers.use(await startServer(repo, "dashboard"));
      return `TOKEN=${token}; ${line.replace(":4747", `:${port}`)} --fail`;
    },
  ],
];
