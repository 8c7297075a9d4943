import { briefIn, callTool, data, failure, shop, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, states } from "./helpers.ts";

const CLAIM = "The retry logic is in src/net/retry.js";
const MARK = "src/net/retry.js does not exist";

test("a note that cites a file which never existed is marked wherever it is shown, until the file is written", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  expect(JSON.stringify(await callTool(repo, "remember", { text: CLAIM, pin: true }))).toContain(MARK);
  const { id, state } = await remember(repo, CLAIM);
  expect(state).toBe("gone");
  expect(await text(repo, "notes list")).toContain(MARK);
  expect(await text(repo, "recall", { query: "retry logic" })).toContain(`STALE (gone), ${MARK}`);
  expect(await briefIn(repo)).toContain(`STALE (gone), ${MARK}`);
  expect((await failure(repo, "notes confirm", { id })).text).toContain(MARK);
  repo.write("src/net/retry.js", "export const retry = 1;\n");
  expect(await data(repo, "notes show", { id })).toMatchObject({ state: "current", anchors: [] });
});

test("correcting the path makes the note current, and a team's note is checked too", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { ".lorepin/notes/tax.md": "Tax is worked out in src/tax.js\n" });
  const { id } = await remember(repo, CLAIM, { about: ["src/cart.js"] });
  const edited = await data(repo, "notes edit", { id, text: "The retry logic is in src/cart.js" });
  expect(edited.state).toBe("current");
  expect(await states(repo)).toMatchObject({ "Tax is worked out in src/tax.js": "gone" });
});

test("only a claim about a file of this repository is checked", async () => {
  using box = new Sandbox();
  const repo = await shop(box, {
    ".gitignore": "*.local.json\n",
    "packages/pay/src/card.ts": "",
    "packages/web/src/card.ts": "",
    "src/old.js": "",
  });
  repo.git("rm", "-q", "src/old.js");
  repo.git("commit", "-qm", "Remove the old code");
  const claims = [
    "We create the client in `src/net/client.ts:12`.",
    "A missing header is handled by [the guard](x) (pay/src/guard.ts#check)",
    "Limits are set in limits.ts",
    "Retries must go through ./lib/retry.js",
    "To add a route, edit src/routes.ts.",
    "We need to write tests before touching src/billing.ts",
    "The parser is in crates/core/parse.rs",
    "The config is in config/app.yml",
  ];
  const others = [
    "See https://example.com/src/retry.js and github.com/acme/kit/src/retry.go",
    "It runs in Node.js and/or React/Next.js, with lodash/fp.js and @acme/kit/src/index.js",
    "Tests match src/**/*.test.js, src/{a,b}/x.js and src/<name>/index.js",
    "Settings are in src/app.local.json, and the bundle is packages/pay/dist/index.js",
    "Read /etc/app/config.yml, ~/src/notes.md and ../other/src/main.js",
    "The form is in pay/card.ts, and is imported as src/card.js",
    "We dropped src/old.js",
    "We will add a change log in docs/changes.md, docs/news.md",
    "Users keep it in config/shop.yml of their own project",
    "The bug is in React's packages/react/index.js",
    "There is no src/index.js, and src/main.js does not exist either",
    "We will move the rounding to src/round.js",
    "Name a helper after its job, e.g. src/parse.js",
  ];
  for (const note of [...claims, ...others]) await remember(repo, note);
  const found = await states(repo);
  expect(claims.filter((it) => found[it] !== "gone")).toEqual([]);
  expect(others.filter((it) => found[it] !== "current")).toEqual([]);
});
