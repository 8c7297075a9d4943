import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ROOT } from "../generated.ts";
import { describedProgram } from "../reference.ts";
import { commandsOf, openShop, PAGES, STEPS, tokensOf } from "./docs-helpers.ts";
import { openStory, STORY_STEPS } from "./docs-story.ts";
import { project } from "./helpers.ts";

/**
 * These need a network or a real client, and `npm run test:e2e` runs them: in the tests of installing, the plugin,
 * usage and the add-on. Nothing runs wrangler's, which need an account at Cloudflare.
 */
const NOT_HERE = /^(?:npm (?:run pack|install)|node search|claude |lorepin semantic enable|npx wrangler)/;

/** The docs give these as examples of wrong names that Lorepin understands anyway. */
const GUESSES = ["lorepin todos", "lorepin notes add"];

const pagesToRun = PAGES.filter((page) => commandsOf(page).some(({ line }) => !NOT_HERE.test(line)));
const masked = (text: string) =>
  text
    .replace(/\b(?:[0-9a-f]{7,8}|m\d+)\b/g, "<id>")
    .replace(/\d{4}-\d\d-\d\d(?: \d\d:\d\d)?/g, "<time>")
    .trimEnd();

/** Matches the output that a page shows. A line with only "…" stands for any lines. */
function patternOf(shown: string): RegExp {
  const lines = masked(shown)
    .split("\n")
    .map((line) => (line === "…" ? "(?:.*\n)*" : `${RegExp.escape(line)}\n`));
  return new RegExp(`^${lines.join("")}$`);
}

async function runCommands(page: string, place, steps) {
  for (const { line, shown } of commandsOf(page).filter((it) => !NOT_HERE.test(it.line))) {
    let typed = line;
    for (const [pattern, step] of steps) if (pattern.test(line)) typed = (await step(place, typed)) ?? typed;
    const { stdout } = await promisify(execFile)("sh", ["-c", typed], {
      cwd: place.repo.path,
      env: place.repo.env,
    });
    const message = `${line} printed:\n${stdout}`;
    if (shown !== undefined) expect.soft(`${masked(stdout)}\n`, message).toMatch(patternOf(shown));
  }
}

const isStory = (page: string) => page === "README.md" || page.startsWith("docs/guides/");

test.each(pagesToRun.filter(isStory))("a reader can follow %s from top to bottom", async (page) => {
  using story = openStory({ isSetUp: page !== "docs/guides/get-started.md" });
  await runCommands(page, story, STORY_STEPS);
});

test.each(pagesToRun.filter((page) => !isStory(page)))(
  "the commands in %s run in their order, and print what it shows",
  async (page) => {
    await using shop = await openShop();
    await using _servers = shop.servers;
    await runCommands(page, shop, STEPS);
  },
);

test("the README has fewer than 7,000 characters", () => {
  expect(readFileSync(join(ROOT, "README.md"), "utf8").length).toBeLessThan(7000);
});

test("a command that the text names exists, with its options", async () => {
  const program = await describedProgram();
  const child = (command, word) => command.commands.find((it) => [it.name(), ...it.aliases()].includes(word));
  function isWrong(words: string[]) {
    if (words[0] === "help") return isWrong(words.slice(1).filter((word) => word !== "--all"));
    let command = program;
    while (child(command, words[0])) command = child(command, words.shift());
    if (command.commands.length > 0 && /^[a-z-]+$/.test(words[0] ?? "") && !words[0].startsWith("-"))
      return true;
    while (command.commands.length > 0)
      command = command === program ? child(program, "status") : command.commands[0];
    const known = ["--json", "--yes", "--help", ...command.options.map(({ long }) => long)];
    return (words.join(" ").match(/--[a-z-]+/g) ?? []).some((option) => !known.includes(option));
  }
  // Without "lorepin" before it, "git" is git itself.
  const isOurs = ([first, second]) =>
    first === "lorepin" || (second && first !== "git" && child(program, first));
  const named = PAGES.flatMap((page) =>
    tokensOf(page, "codespan").map(({ text }) => ({ page, words: text.split(" ") })),
  ).filter(({ words }) => isOurs(words) && !GUESSES.includes(words.join(" ")));
  expect(named.length).toBeGreaterThan(200);
  const wrong = named.filter(({ words }) => isWrong(words.slice(words[0] === "lorepin" ? 1 : 0)));
  expect(wrong.map(({ page, words }) => `${page}: ${words.join(" ")}`)).toEqual([]);
});

test("every link within the project leads to a file and a heading, and the README leads to every page", () => {
  const slug = ({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const links = PAGES.flatMap((page) =>
    [...tokensOf(page, "link"), ...tokensOf(page, "image")]
      .filter(({ href }) => !href.startsWith("http"))
      .map(({ href }) => {
        const [path, heading] = href.split("#");
        return { page, file: path ? join(dirname(page), path) : page, heading };
      }),
  );
  const isDead = ({ file, heading }) =>
    !existsSync(join(ROOT, file)) || (heading && !tokensOf(file, "heading").map(slug).includes(heading));
  expect(links.filter(isDead)).toEqual([]);
  const fromReadme = links.filter(({ page }) => page === "README.md").map(({ file }) => file);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !fromReadme.includes(page))).toEqual([]);
});

test.each(["docs/automations.md", "docs/dispatch.md", "docs/usage.md"])(
  "the configs in %s are valid",
  (page) => {
    using box = new Sandbox();
    const repo = project(box);
    const blocks = tokensOf(page, "code").filter(({ lang }) => lang.startsWith("json"));
    expect(blocks).not.toEqual([]);
    for (const { text } of blocks) {
      const file = text.includes('"prices"') ? "../home/.config/lorepin/config.json" : ".lorepin/config.json";
      repo.write(file, text.startsWith("{") ? text : `{${text}}`);
      const findings = JSON.parse(repo.cli("doctor", "--json").stdout);
      expect(findings.filter(({ check }) => /config/i.test(check))).toMatchObject([{ status: "ok" }]);
    }
  },
);
